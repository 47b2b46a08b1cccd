import Testing
import WhistleNotation

struct ABCBookTests {
    static let clean = "X:1\nT:Für Zoë’s café\nM:3/4\nK:G\n\"G\"GAB|c2d:|\n\nX:2\nT:Second\nK:D\nDEF|\nGAB|]\n"

    @Test(arguments: ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "\n\n", "\n  "])
    func lineEndingsAndSpacingMakeNoDifference(ending: String) throws {
        #expect(try book(Self.clean.replacing("\n", with: ending)).scores == book(Self.clean).scores)
    }

    @Test func noBreakSpacesAreSpaces() throws {
        #expect(try book(Self.clean.replacing("K:", with: "K:\u{A0}")).scores == book(Self.clean).scores)
    }

    @Test(arguments: [
        "My tunes, a | b | c\n", "%abc-2.1\n\n", "From: a friend\nT: all my tunes\n\n", "X: marks the spot\n",
        "K: keep these\nL: later\n\nL: later\n", "%%begintext\n",
    ])
    func textAroundTunesIsPassedOver(text: String) throws {
        let read = try book(text + Self.clean.replacing("\n\n", with: "\n\n" + text) + "\n" + text)
        #expect(try read.scores == book(Self.clean).scores)
        #expect(read.problems.isEmpty)
    }

    @Test(arguments: [("\n\n", "\n"), ("X:1\n", ""), ("X:2\n", ""), ("X:2", "\u{FEFF}X:2")])
    func tunesAreFoundWithoutTheirUsualSeparators(old: String, new: String) throws {
        #expect(try book(Self.clean.replacing(old, with: new)).scores == book(Self.clean).scores)
    }

    @Test func theFileHeaderHoldsForEveryTune() throws {
        let read = try book("L:1/4\nQ:1/4=60\n\nX:1\nK:C\nC\n\nX:2\nL:1/2\nK:C\nC\n\nX:3\nK:C\nC")
        #expect(read.scores.map(\.duration) == [1, 2, 1])
    }

    @Test(arguments: [
        ("K:Q#\nCDE", 7, "K:Q# is not a key"), ("K:Dxyz\nCDE", 7, "K:Dxyz is not a key"),
        ("CDE", 5, "the header has no K: line to give the key"), ("K:C\nz4|", 5, "the tune has no notes"),
        ("L:1/0\nK:C\nC", 7, "L:1/0 is not a note length"), ("K:C\nC\nC/0", 9, "a note length is divided by zero"),
        ("K:C\n[CE G|A", 8, "a [ is not closed"), ("K:C\n\"Am CDE", 8, "a \" is not closed"),
        ("K:C\n{ab CDE", 8, "a { is not closed"), ("K:C\nc''''''", 8, "a note is too high or too low to play"),
    ])
    func aBadTuneIsReportedAndTheRestKept(rest: String, line: Int, cause: String) throws {
        let read = try book("X:1\nK:C\nC\n\nX:2\nT:Bad\n\(rest)\n\nX:3\nK:C\nD")
        #expect(read.scores.map(\.melody.letters) == ["C", "D"])
        #expect(read.problems.map(\.line) == [line])
        #expect(read.problems.map(\.reason) == ["tune 2 \"Bad\": \(cause)"])
    }

    @Test(arguments: ["", "A licence.\n\nA: yes\nT: no\n", "RIFF\0\0\0\0WAVE\nX:1\nK:C\nC", "<html>abc</html>"])
    func otherFilesAreNotNotation(text: String) {
        #expect(throws: NotationError.notNotation) { try book(text) }
    }
}
