import Testing
import WhistleNotation

struct RTTTLTests {
    static let clean = "TenLetters:d=4,o=5,b=60:8c#6,b.,2p,16a#4,e"

    @Test func aRingtoneHasItsNotesAndItsFilesName() throws {
        let score = try onlyScore(Array(Self.clean.utf8))
        #expect(score.title == "file")
        #expect(score.melody.pitches == [85, 83, 70, 76])
        #expect(score.melody.starts == [0, 0.5, 4, 4.25])
        #expect(score.melody.durations == [0.5, 1.5, 0.25, 1])
    }

    @Test(arguments: [
        ("#", "_"), ("b.", "h."), ("b.", "4.b"), ("b.", "b.5"), ("b.", "b5."), ("c#6", "#c6"), ("c#6", "c6#"),
        (",", " , "), (",", ",\r\n"), ("16a", "1\n6a"), (":", ": "), (":", ":\n"), ("TenLetters", ""),
        ("TenLetters", "Name: "), ("d=4,o=5,b=60", "B=60BPM,s=n,O=5"), (",e", ",E,\n\nFrom a friend\n"),
        ("TenLetters", "My ringtones\n\nTenLetters"),
    ])
    func theWaysOfWritingItMakeNoDifference(old: String, new: String) throws {
        let read = try book(Self.clean.replacing(old, with: new))
        #expect(try read.scores == book(Self.clean).scores)
        #expect(read.warnings.isEmpty)
    }

    @Test func missingDefaultsAreTheFormats() throws {
        let melody = try onlyScore(Array("Name::c,d,e,f".utf8)).melody
        #expect(melody.pitches == [84, 86, 88, 89])
        #expect(melody.durations.first == 0.952)
    }

    @Test func theTunesOfOneFileAreToldApartByTheirOwnNames() throws {
        let read = try book("One:d=4:c,d\nBad:d=4:\nThree:o=5:e,f\n")
        #expect(read.scores.map(\.title) == ["file - One", "file - Three"])
        #expect(read.scores.map(\.melody.letters) == ["CD", "EF"])
        #expect(read.problems.map(\.reason) == ["tune 2 \"Bad\": the tune has no notes"])
    }

    @Test func aFileThatHasOnlyANumberTakesTheNameInside() throws {
        #expect(try Tunebook(bytes: Array(Self.clean.utf8), name: "06752").scores.map(\.title) == ["TenLetters"])
    }

    @Test func whatIsNoNoteIsLeftOutWithAWarning() throws {
        let read = try book("Name:d=4:c,816d6,e,0f,g,a99,b")
        #expect(read.scores.map(\.melody.letters) == ["CEGB"])
        #expect(read.warnings == [.unreadNotes(count: 3, first: "816d6")])
    }

    @Test(arguments: ["std::vector<a> b;", "Note: d=4: see below, a", "at 12:30: a, b, c"])
    func otherTextWithColonsGivesNoTune(text: String) {
        #expect((try? book(text).scores) ?? [] == [])
    }

    @Test func aRingtoneOverTheLimitsIsRefused() throws {
        let long = try book("Name:d=32:" + String(repeating: "c,", count: 100_001))
        #expect(long.problems.first?.reason.contains("100,000 notes") == true)
        let slow = try book("Name:d=1,b=1:" + String(repeating: "c,", count: 400))
        #expect(slow.problems.first?.reason.hasSuffix("24 hours") == true)
    }
}
