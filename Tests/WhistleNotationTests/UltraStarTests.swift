import Testing
import WhistleNotation

struct UltraStarTests {
    static let clean = """
        #TITLE:Song of Mine
        #ARTIST:Zoë
        #BPM:37.5
        #GAP:1000
        : 0 2 0 One
        * 5 5 -3  two
        - 12
        : 15 1 12 Three
        E
        """

    private func song(_ notes: String, header: String = "") throws -> Tunebook {
        try book("#TITLE:A Song\n#BPM:15\n\(header)\n\(notes)")
    }

    @Test func beatsAreSixteenthsAfterTheGapAndPitchesCountFromMiddleC() throws {
        let score = try onlyScore(Array(Self.clean.utf8))
        #expect(score.title == "Zoë - Song of Mine")
        #expect(score.melody.pitches == [60, 57, 72])
        #expect(score.melody.starts == [1, 3, 7])
        #expect(score.melody.durations == [0.8, 2, 0.4])
    }

    @Test(arguments: [
        ("37.5", "37,5"), ("\n", "\r\n"), ("\n", "\n\n"), ("#TITLE:", "\u{FEFF}#title: "), (": 0 2", ":0 \t 2"),
        ("\nE", ""), ("\nE", "\nE\n: 20 1 1 after the end"), ("- 12", "F 11 1 9 said\nR 12 1 9 rap\nG 13 1 9 rap"),
        ("#BPM:37.5", "#VERSION:2.0.0\n#BPM:150"),
    ])
    func theWaysOfWritingItMakeNoDifferenceToTheNotes(old: String, new: String) throws {
        let read = try book(Self.clean.replacing(old, with: new))
        #expect(try read.scores.map(\.lines) == book(Self.clean).scores.map(\.lines))
        #expect(read.warnings.isEmpty)
    }

    @Test func inRelativeModeEachLineCountsFromItsStart() throws {
        let read = try song(": 0 1 0 a\n- 4 10\n: 0 1 2 b\n- 5\n: 1 1 4 c", header: "#RELATIVE:yes")
        #expect(read.scores.first?.melody.starts == [0, 10, 16])
    }

    @Test func aDuetHasALineForEachSingerAndOneForBoth() throws {
        let first = [0, 2, 4, 5].enumerated().map { ": \($0) 1 \($1) la\n" }.joined()
        let second = [11, 9, 7, 9].enumerated().map { ": \($0 + 4) 1 \($1) la\n" }.joined()
        let lines = try song("P1\n\(first)P 2\n\(second)").scores.first?.lines
        #expect(lines?.map(\.letters) == ["CDEF", "BAGA", "CDEFBAGA"])
    }

    @Test func notesBeforeTheGapAndChangesOfTempoAreKept() throws {
        #expect(try song(": -2 1 0 a\nB 0 30\n: 2 2 2 b").scores.first?.melody.starts == [0, 3])
    }

    @Test func aDeclaredEncodingIsUsed() throws {
        let bytes = Array("#TITLE:Sm".utf8) + [0x9B] + Array("r\n#ENCODING:CP865\n#BPM:100\n: 0 1 0 a".utf8)
        #expect(try onlyScore(bytes).title == "Smør")
    }

    @Test func aBadLineIsLeftOutWithAWarning() throws {
        #expect(try song(": 0 1 0 a\n: 1 x").warnings == [.unreadNotes(count: 1, first: ": 1 x")])
    }

    @Test func aSongThatCannotBeSungIsRefusedWithItsCause() {
        #expect(throws: NotationError.missingBPM) { try book("#TITLE:A\n#BPM:0\n: 0 1 0 a") }
        #expect(throws: NotationError.onlySpoken) { try song("R 0 1 0 a") }
        #expect(throws: NotationError.overLimit(.duration)) { try song(": 99999999999999999999 1 0 a") }
        #expect(throws: NotationError.overLimit(.notes)) { try song(String(repeating: ":0 1 0\n", count: 100_001)) }
    }
}
