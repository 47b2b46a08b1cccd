import Testing
import WhistleNotation

struct LimitTests {
    private func refusal(_ tune: String) throws -> String {
        let read = try book("X:1\n\(tune)\n\nX:2\nK:C\nCDE")
        #expect(read.scores.map(\.melody.letters) == ["CDE"])
        return try #require(read.problems.first).reason
    }

    @Test func aFileOver50MBIsRefused() {
        let bytes = [UInt8](repeating: 0x20, count: NotationLimit.fileSize.maximum + 1)
        let error = #expect(throws: NotationError.self) { try Tunebook(bytes: bytes, name: "file") }
        #expect(error?.description == "the file is over the limit of 50 MB")
    }

    @Test func aTuneMayUnfoldToExactly100000Notes() throws {
        #expect(try onlyScore(Array("X:1\nP:(A100)250\nK:C\nP:A\n|:CD:|".utf8)).melody.count == 100_000)
    }

    @Test(arguments: [
        "P:(A100)250\nK:C\nE\nP:A\n|:CD:|", "P:((((((A99)99)99)99)99)99)99999999999999999999999\nK:C\nP:A\nC",
        "K:C\n" + String(repeating: "C", count: 1000) + String(repeating: ":", count: 100) + "|",
        "K:C\n" + String(repeating: "C", count: 100_001),
    ])
    func aTuneOfMoreNotesIsRefused(tune: String) throws {
        #expect(try refusal(tune) == "tune 1: the tune is over the limit of 100,000 notes, with repeats unfolded")
    }

    @Test func aMIDIFileOfMoreNotesIsRefused() {
        let track = event(0, [0x90, 60, 80]) + repeatElement([1, 60, 80], count: 50_000).joined()
        #expect(throws: NotationError.overLimit(.notes)) { try onlyScore(midi([track, track])) }
    }

    @Test func eachTuneOfAFormat2FileHasItsOwnLimit() throws {
        let track = event(0, [0x90, 60, 80]) + repeatElement([1, 60, 80], count: 50_000).joined()
        let read = try Tunebook(bytes: midi([track, track + track, track], format: 2), name: "file")
        #expect(read.scores.map(\.melody.count) == [50_001, 50_001])
        #expect(
            read.problems.map(\.reason) == [
                "tune 2: the tune is over the limit of 100,000 notes, with repeats unfolded"
            ])
    }

    @Test func aTitleMayHave1000Characters() throws {
        let title = String(repeating: "é", count: 1000)
        #expect(try tune("C", header: "T:\(title)").title == title)
        #expect(try refusal("T:\(title)e\nK:C\nC") == "tune 1: the title is over the limit of 1,000 characters")
        #expect(throws: NotationError.overLimit(.titleLength)) {
            try onlyScore(midi([trackName(title + "e") + notes([60])]))
        }
    }

    @Test func aTuneOfMoreThanADayIsRefused() throws {
        #expect(try refusal("K:C\nC Z99999999999999999999 C").hasSuffix("24 hours"))
        #expect(throws: NotationError.overLimit(.duration)) { try onlyScore(midi([notes([60], ticks: 0xFFF_FFFF)])) }
    }

    @Test func endlessRestsAndVoicesAreRefused() throws {
        #expect(try refusal("P:A99999\nK:C\nP:A\nzzzzzC").contains("400,000 rests"))
        #expect(try refusal("K:C\n" + (0...100).map { "[V:\($0)]C" }.joined()).hasSuffix("100 voices"))
    }

    @Test func aSmallBookCannotUnfoldWithoutBound() throws {
        let read = try book(
            String(repeating: "X:1\nP:A999\nK:C\nC\nP:A\n" + String(repeating: "z0", count: 400) + "\n", count: 50))
        #expect(read.scores.count == 5)
        #expect(read.problems.count == 1)
        #expect(read.problems.first?.reason.hasSuffix("the tunes from here on are left out") == true)
    }
}
