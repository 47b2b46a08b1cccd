import ProgramTestSupport
import Testing
import WhistleCore

struct JSONTests {
    static let document = #"{"a":[1,-2.5,true,null,{}],"b":"é\n\"\\\u001b🎵","c":[]}"#

    @Test func aDocumentIsWrittenAsItWasRead() throws {
        #expect(try JSON(parsing: Array(Self.document.utf8)).text == Self.document)
        #expect(
            try JSON(parsing: Array("\u{FEFF} [ \"\\ud83c\\udfb5\\/\\ud800\" ,\r\n 1e2 ] ".utf8)).text
                == "[\"🎵/\u{FFFD}\",100.0]")
    }

    @Test(arguments: [
        "", "{", "[1,]", "[,1]", #"{"a":1,}"#, #"{"a" 1}"#, #""\x""#, #""\u12""#, "1 2", "1e999", "nul",
        String(repeating: "[", count: 100_000),
    ])
    func whatIsNotJSONIsRefused(text: String) {
        #expect(throws: WhistleError.self) { try JSON(parsing: Array(text.utf8)) }
    }

    @Test func whateverParsesAfterRandomDamageParsesTheSameAgain() throws {
        var generator = SeededGenerator(seed: 1)
        for _ in 0..<5_000 {
            var bytes = Array(Self.document.utf8.prefix(.random(in: 40...70, using: &generator)))
            bytes[.random(in: bytes.indices, using: &generator)] = .random(in: 0...255, using: &generator)
            guard let json = try? JSON(parsing: bytes) else { continue }
            #expect(try JSON(parsing: json.bytes).text == json.text)
        }
    }
}
