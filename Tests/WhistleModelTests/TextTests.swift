import Testing
import WhistleModel
import WhistleSystem

struct TextTests {
    @Test(arguments: [
        ("Crème Brûlée", "creme brulee"), ("İSTANBUL ıı", "istanbul ii"), ("STRAẞE", "strasse"),
        ("Łódź Søren", "lodz soren"),
        ("ΟΔΌΣ οδός", "οδοσ οδοσ"), ("Tiếng Việt", "tieng viet"), ("שָׁלוֹם", "שלום"), ("مُحَمَّد", "محمد"),
        ("ＡＢＣ\u{3000}１", "abc 1"),
        ("a\tb\0c", "a b c"), ("がっこう", "がっこう"), ("한국", "한국"), ("हिन्दी", "हिन्दी"), ("ᾠδή", "ωδη"),
    ])
    func foldingDropsCaseAndAccentsButNotSpelling(typed: String, folded: String) {
        #expect(Array(typed.folded.utf8) == Array(folded.utf8))
    }

    @Test func namesCompareWithoutCaseInNFC() throws {
        #expect(try Array(PersonName("ZOE\u{308}").key.utf8) == Array(PersonName(" zoë ").key.utf8))
        #expect(try PersonName("Zoe") != PersonName("Zoë"))
    }

    @Test(arguments: ["RnB", "R&B", "r & b", "R'n'B", "R and B"]) func everySpellingOfRnBIsOneGenre(typed: String)
        throws
    {
        #expect(try GenreName(typed).key == "rnb")
    }

    @Test func limitsCountCharactersAsPeopleDo() throws {
        #expect(try SongTitle(String(repeating: "👩‍👩‍👧", count: 1_000)).text.count == 1_000)
        #expect(throws: WhistleError.self) { try SongTitle(String(repeating: "a", count: 1_001)) }
        #expect(throws: WhistleError.self) { try PersonName("a" + String(repeating: "\u{301}", count: 5_000)) }
        #expect(throws: WhistleError.self) { try GenreName("?!") }
    }

    @Test func whatATerminalWouldObeyIsSpelledOut() {
        #expect("a\u{1B}[2J\r\n\\é\u{9B}\u{202E}".escaped == #"a\x1b[2J\r\n\\é\u009b\u202e"#)
    }

    @Test(arguments: [
        (0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        (55, "9f4390f8d30c2dd92ec9f095b65e2b9ae9b0a925a5258e241c9f1e910f734318"),
        (56, "b35439a4ac6f0948b6d6f9e3c6af0f5f590ce20f1bde7090ef7970686ec6738a"),
        (1_000_000, "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"),
    ])
    func sha256GivesTheKnownHashesHoweverItIsFed(count: Int, hash: String) {
        for isPortable in [false, true] {
            var hasher = SHA256(isPortable: isPortable)
            for start in stride(from: 0, to: count, by: 37) {
                hasher.update(Array(repeating: 0x61, count: min(37, count - start)))
            }
            #expect(hasher.digest.hex == hash)
        }
        #expect(SHA256.hash(repeatElement(0x61, count: count)).hex == hash)
    }

    @Test(arguments: [("jass", "Jazz"), ("rok", "Rock"), ("cla", "Classical"), ("punk", nil), ("folk", nil)])
    func aNearMissIsNamedAndAnotherWordIsNot(typed: String, meant: String?) {
        #expect(typed.nearest(among: ["Classical", "Jazz", "Pop", "Rock", "Soul"]) == meant)
    }

    /// The blocks all differ, and the last group of four is not full. The hash is the one that `sha256sum` gives.
    @Test(arguments: [false, true])
    func sha256IsTheSameWithAndWithoutTheProcessorsInstructions(isPortable: Bool) {
        var hasher = SHA256(isPortable: isPortable)
        hasher.update((0..<100_163).map { UInt8(truncatingIfNeeded: $0 * $0 / 7) })
        #expect(hasher.digest.hex == "4b871e7701ae3d2255b8f0d2cb78385b444e182af8effd621140b792735bcd96")
    }
}
