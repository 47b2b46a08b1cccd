import Foundation
import Testing
import WhistleNotation

/// What real programs and people write, though it is rare or not quite right.
struct OddBookTests {
    static let folder = checkout.appending(path: "Tests/Tunebooks")

    #if Tunebooks
        @Test func eachOddFileHasItsTitleAndPitches() throws {
            let table = try String(contentsOf: Self.folder.appending(path: "expected.tsv"), encoding: .utf8)
            let rows = table.split(separator: "\n").dropFirst().map { $0.split(separator: "\t").map(String.init) }
            #expect(rows.count == 8)
            for row in rows {
                let file = Self.folder.appending(path: row[0])
                let read = try Tunebook(
                    bytes: Array(Data(contentsOf: file)), name: file.deletingPathExtension().lastPathComponent)
                let pitches = read.scores.flatMap(\.melody.pitches).map(String.init).joined(separator: " ")
                #expect(
                    read.scores.map(\.title) == [row[1]] && (read.warnings.isEmpty ? pitches : "warning") == row[2],
                    "\(row[0]): \(pitches)")
            }
        }
    #endif

    @Test(arguments: [
        ("FEDC|CDEF|]", true), ("FEDC", true), ("Played at the fair, 1921.", false), ("Page 2", false),
        ("Name | Town or county", false),
    ])
    func notesAfterAnEmptyLineAreReportedAndFreeTextIsNot(line: String, isReported: Bool) throws {
        let read = try book("X:1\nK:C\nCDEF|\n\n\(line)\n\(line)\n\nX:2\nK:C\nGA|\n")
        #expect(read.scores.count == 2 && read.warnings == (isReported ? [.notesAfterEmptyLine(5)] : []))
    }

    @Test func aRingtonesSettingsHoldFromWhereTheyStand() throws {
        let score = try onlyScore(Array("B52:d4,o5,b60:c,b=120,c,\nd=8,o=4,c,b5".utf8))
        #expect(score.melody.pitches == [72, 72, 60, 83] && score.melody.durations == [1, 0.5, 0.25, 0.25])
    }

    @Test func aKaraokeSongMayBeSpacedWithNoBreakSpaces() throws {
        let text = "#TITLE:La la\n#BPM: 100 \n : 0 4 0 a\n* 4 4 -2 b\nE"
        let spaced = try book(text.replacing(" ", with: "\u{A0}"))
        #expect(
            try spaced.scores == book(text).scores && spaced.scores.first?.melody.pitches == [60, 58]
                && spaced.warnings.isEmpty)
    }
}
