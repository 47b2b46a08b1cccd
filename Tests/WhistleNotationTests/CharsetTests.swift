import Foundation
import Testing
import WhistleNotation
import WhistleSystem

struct CharsetTests {
    static let clean = ABCBookTests.clean

    private func abc(_ title: [UInt8], header: String = "") -> [UInt8] {
        Array("\(header)\nX:1\nT:".utf8) + title + Array("\nK:C\nC".utf8)
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
    func aByteOrderMarkOutranksTheCharsetGiven(encoding: String.Encoding) throws {
        let bytes = Array(try #require(("\u{FEFF}" + Self.clean).data(using: encoding)))
        let read = try Tunebook(bytes: bytes, name: "file", charset: Charset(named: "koi8-r"))
        #expect(try read.scores == book(Self.clean).scores)
        #expect(read.warnings.isEmpty)
    }

    @Test func aTitleThatIsNotInItsCharsetCostsNoNoteAndGetsAWarning() throws {
        let title: [UInt8] = [0xC4, 0x6E, 0x6E, 0x65, 0x92, 0x73, 0x81]
        for bytes in [abc(title), abc(title, header: "%%abc-charset utf-8"), midi([meta(0x03, title) + notes([60])])] {
            let read = try Tunebook(bytes: bytes, name: "file")
            #expect(read.scores.map(\.title) == ["\u{FFFD}nne\u{FFFD}s\u{FFFD}"])
            #expect(read.warnings == [.misreadTitle] && read.scores.first?.melody.pitches == [60])
        }
    }

    @Test func bytesThatAreNotDecodedOutsideATitleGoUnremarked() throws {
        let read = try Tunebook(bytes: Array("X:1\nT:Air of mine\nK:".utf8) + [0xA0] + "G\nF".utf8, name: "file")
        #expect(read.scores.map(\.melody.pitches) == [[66]] && read.warnings.isEmpty)
    }

    @Test(arguments: ["%%abc-charset iso-8859-2", "I:abc-charset ISO-8859-2"])
    func aDeclaredCharsetOutranksTheOneGiven(header: String) throws {
        let bytes = abc([0x44, 0x76, 0x6F, 0xF8, 0xE1, 0x6B], header: header)
        let read = try Tunebook(bytes: bytes, name: "file", charset: Charset(named: "koi8-r"))
        #expect(read.scores.map(\.title) == ["Dvořák"])
        #expect(read.warnings.isEmpty)
    }

    @Test(
        arguments: [
            ("shift_jis", "さくら", [0x82, 0xB3, 0x82, 0xAD, 0x82, 0xE7]), ("GBK", "童年", [0xCD, 0xAF, 0xC4, 0xEA]),
            ("cp1251", "Катюша", [0xCA, 0xE0, 0xF2, 0xFE, 0xF8, 0xE0]), ("cp1255", "שיר", [0xF9, 0xE9, 0xF8]),
        ] as [(String, String, [UInt8])])
    func theCharsetGivenIsUsed(name: String, title: String, bytes: [UInt8]) throws {
        for file in [abc(bytes), midi([meta(0x03, bytes) + notes([60])])] {
            let read = try Tunebook(bytes: file, name: "file", charset: Charset(named: name))
            #expect(read.scores.map(\.title) == [title])
            #expect(read.warnings.isEmpty)
        }
    }

    @Test func aLongTextIsConvertedWhole() throws {
        let text = String(repeating: Self.clean + "\n", count: 500)
        let bytes = Array(try #require(text.data(using: .utf16BigEndian)))
        #expect(
            try Tunebook(bytes: bytes, name: "file", charset: Charset(named: "utf-16be")).scores == book(text).scores)
    }

    @Test(arguments: ["", "klingon", "utf-8//IGNORE"])
    func anUnknownNameIsNoCharset(name: String) {
        #expect(Charset(named: name) == nil)
    }
}
