import ProgramTestSupport
import Testing
import WhistleModel

struct JSONTests {
    struct Sample: Codable, Equatable {
        var text: String?
        var count: Int?
        var flag: Bool?
        var share: Double?
        var when: Timestamp?
    }

    func read(_ text: String) throws -> Sample { try Sample.decoded(fromJSON: Array(text.utf8)) }

    @Test func anAbsentValueIsWrittenAsNullAndKeysAreSorted() throws {
        #expect(try Sample().jsonText() == #"{"count":null,"flag":null,"share":null,"text":null,"when":null}"#)
        #expect(try ["b": 1].adding(["a": nil, "c": "/"]).jsonText() == #"{"a":null,"b":1,"c":"/"}"#)
    }

    @Test func whatATerminalWouldActOnIsEscapedAndReadsBack() throws {
        let text = "é\n\"\\\u{0}\u{1B}\u{7F}\u{9B}\u{2028}\u{202E}\u{2066}—🎵"
        #expect(try text.jsonText() == #""é\n\"\\\u0000\u001b\u007f\u009b\u2028\u202e\u2066—🎵""#)
        #expect(try Sample.decoded(fromJSON: Sample(text: text).jsonBytes()).text == text)
    }

    @Test(arguments: [
        ("{\n\"text\":\n x}", 3), ("{\n\"text\":\"\\x\"\n}", 2), ("{\n\"text\":\"a\nb\"}", 2),
        ("{\"flag\":true\n\n\"count\":1}", 3),
        ("\u{FEFF}{\"a\":[1,{\"b\":-2.5e1}],\n\"flag\":nul\n}", 2), ("{}\n{}", 2),
    ])
    func aSyntaxErrorIsNamedByItsLine(text: String, line: Int) {
        #expect(
            #expect(throws: WhistleError.self) { try read(text) }?.message == "the JSON has a mistake on line \(line)")
    }

    @Test func aByteOrderMarkAndBytesThatAreNotUTF8AreTaken() throws {
        #expect(try read("\u{FEFF} {\"count\":\r\n 1 } ").count == 1)
        #expect(try Sample.decoded(fromJSON: Array(#"{"text":"a"#.utf8) + [0xE9] + #""}"#.utf8).text == "a\u{FFFD}")
    }

    @Test(arguments: [
        (#"{"text":1}"#, #""text" must be a string"#), (#"{"count":"1"}"#, #""count" must be a whole number"#),
        (#"{"flag":1}"#, #""flag" must be true or false"#), ("[]", "the JSON must be an object"),
        (#"{"when":"soon"}"#, "“soon” is not a time in ISO 8601"),
    ])
    func aValueOfTheWrongKindIsNamed(text: String, cause: String) {
        #expect(#expect(throws: WhistleError.self) { try read(text) }?.message == cause)
    }

    @Test(arguments: [
        "", "{", #"{"text" 1}"#, #"{"text":"\x"}"#, #"{"\u12":1}"#, "{} 2", #"{"share":1e999}"#,
        "nul", #"{"text":"\ud83d"}"#,
        #"{"count":1e30}"#, #"{"count":-}"#, String(repeating: "[", count: 100_000),
    ])
    func whatIsNotJSONIsRefused(text: String) {
        #expect(throws: WhistleError.self) { try read(text) }
    }

    @Test func whateverIsReadAfterRandomDamageIsReadTheSameAgain() throws {
        let document = #"{"count":-12,"flag":true,"share":2.5e1,"text":"é\n\u001b🎵","when":"2026-03-09T17:30:00Z"}"#
        var generator = SeededGenerator(seed: 1)
        for _ in 0..<5_000 {
            var bytes = Array(document.utf8.prefix(.random(in: 80...120, using: &generator)))
            bytes[.random(in: bytes.indices, using: &generator)] = .random(in: 0...255, using: &generator)
            guard let sample = try? Sample.decoded(fromJSON: bytes) else { continue }
            #expect(try Sample.decoded(fromJSON: sample.jsonBytes()) == sample)
        }
    }
}
