import AudioTestSupport
import ProgramTestSupport
import Testing
import WhistleModel

/// What helps with a pile of memos.
@Suite(.onBothStores) struct PileTests {
    let tunes: IdentifyTests
    var app: Sandbox { tunes.app }

    init() throws { tunes = try IdentifyTests() }

    @Test func aClipHasThePartAndTheDetailsOfItsOriginalWhichStays() throws {
        try Tones.standard.clip().write(to: app.folder["tune.wav"])
        let original = try app.json("record", "--from", "tune.wav", "-g", "jazz", "-c", "a lift", "--private")
        let clip = try app.json("clip", "1", "--at", "0.4", "--seconds", "0.4")
        let kept = ["genre", "comments", "private", "recorded", "source"]
        #expect(clip.selecting(kept).text == original.selecting(kept).text && clip["duration"].double == 0.4)
        #expect(abs(try app.clip(of: "2").pitch() - 1_175) < 10)
        #expect(try app.json("show", "1").selecting(original.keys).text == original.text)
        try app.expectRefusal(["clip", "1", "--at", "9"], saying: "past the end")
        try app.expectRefusal(["clip", "1"], code: 64, saying: "--at")
        try app.acting(as: "bob").expectRefusal(["clip", "1", "--at", "1"], saying: "no whistle 1")
        #expect(try app.list() == [2, 1])
    }

    @Test func aMemoIsFoundByTheFoldersItCameFromEvenAfterChangesAndAnExport() throws {
        try app.memo("above/Memos/Café Lisboa/139.wav")
        try app.memo("above/Bus/140.wav", number: 1)
        try app.json("import", "above/Memos/", "above/Bus/140.wav")
        try app.json("edit", "1", "--comments", "rain")
        try app.json("solve", "1", "--title", "Barco Negro")
        try app.json("export", "out")
        let other = app.using(store: "other.db")
        try other.json("import", "out")
        for store in [app, other] {
            #expect(try ["memos cafe", "bus", "above"].map { try store.list("--search", $0) } == [[1], [2], []])
            #expect(try store.json("show", "1")["folder"].string == "Memos/Café Lisboa")
        }
    }

    @Test func aSolvedWhistleIsListedUnderItsSongAndNotItsFile() throws {
        try app.json("import", app.memo("139.wav"))
        try app.json("solve", "1", "--title", "Barco Negro")
        let terminal = try PseudoTerminal(app, ["list"])
        try terminal.finish()
        #expect(terminal.screen.contains("Barco Negro") && !terminal.screen.contains("139.wav"))
    }

    @Test func onlyOnesOwnSureWhistlesAreSolvedAndOnlyAfterAYes() throws {
        try app.json("tunes", "add", "--starter")
        try app.json(
            "import", tunes.whistle(IdentifyTests.joy, to: "a.wav"), tunes.whistle(IdentifyTests.invented, to: "b.wav"))
        try app.acting(as: "bob").json("import", "a.wav")
        try app.expectRefusal(["identify", "--unsolved", "--solve"], code: 64, saying: "--yes")
        let terminal = try PseudoTerminal(app, ["identify", "--unsolved", "--solve"])
        try terminal.answer("Solve 1 whistle of yours like this? [y/N]", with: "")
        #expect(try terminal.finish() == 1 && app.list("--solved") == [])
        #expect(try app.json("identify", "--unsolved", "--solve", "--yes")["solved"].text == "[1]")
        #expect(
            try app.json("list", "--solved")["whistles"].each("solution").map { $0["title"].string } == ["Ode to Joy"])
    }

    @Test func aPrivateSolutionSolvesNoPublicWhistle() throws {
        try app.json("import", tunes.whistle(IdentifyTests.invented, to: "a.wav"), "--private")
        try app.json("solve", "1", "--title", "A secret")
        try app.json("import", tunes.whistle(IdentifyTests.invented, tempo: 130, to: "b.wav"))
        try app.json("record", "--from", "b.wav", "--private")
        #expect(try app.json("identify", "--unsolved", "--solve", "--yes")["solved"].text == "[3]")
    }

    @Test(.requires(SoundServer.programs)) func aTakeThatWasNotNamedCanBeKept() throws {
        try app.json("tunes", "add", "--starter")
        let server = try SoundServer()
        let terminal = try PseudoTerminal(app.hearing(server), ["identify"])
        try terminal.expect("press Enter")
        try server.play(Clip(wavAt: app.folder[tunes.whistle(IdentifyTests.invented, tempo: 260, to: "a.wav")]))
        try terminal.type("\n")
        try terminal.answer("Keep the take", with: "y")
        try terminal.answer("Genre?", with: "jazz")
        try terminal.answer("Comments?", with: "")
        #expect(try terminal.finish() == 0 && app.list("--genre", "jazz") == [1])
        #expect(try app.clip(of: "1").duration > 4 && app.json("doctor")["lostTakes"].elements.isEmpty)
    }

    @Test func takesOfOneTuneAreFoundAndGroupedAndAPrivateOneChangesNothingForOthers() throws {
        let takes = [
            (IdentifyTests.joy, 150), (IdentifyTests.invented, 150), (IdentifyTests.joy, 120),
            (IdentifyTests.invented, 125),
        ]
        try app.json(
            ["import"] + takes.enumerated().map { try tunes.whistle($1.0, tempo: $1.1, to: "\($0).wav") } + [app.memo()]
        )
        try app.json("solve", "3", "--title", "Joy")
        let bob = app.acting(as: "bob")
        let before = try bob.run("similar", "1", "--json").output
        #expect(try bob.json("similar", "1")["similar"].each("whistleId").map(\.int) == [3])
        try app.json("record", "--from", "0.wav", "--private")
        #expect(try bob.run("similar", "1", "--json").output == before)
        #expect(try bob.json("similar", "--all").text == #"{"groups":[[1,3],[2,4]]}"#)
        #expect(try app.run("similar", "--all").lines == ["1\t3\t6", "2\t4"])
        try bob.expectRefusal(["similar", "6"], saying: "no whistle 6")
        try bob.expectRefusal(["similar", "5"], saying: "no melody")
    }

    @Test func theNotesThatWereHeardComeOutAsMIDIAndAreNamed() throws {
        try app.json("import", tunes.whistle(IdentifyTests.joy, to: "joy.wav"), app.memo())
        #expect(try app.json("play-export", "1", "--format", "midi")["path"].string == "whistle-1.mid")
        try app.json("play-export", "1", "-o", "part.mid", "--at", "1.7", "--seconds", "1.3")
        let reader = app.using(store: "reader.db")
        try reader.json("tunes", "add", "whistle-1.mid", "part.mid", "joy.wav.abc")
        let notes = try ["1", "2", "3"].map { try reader.json("tunes", "show", $0)["notes"] }
        let steps = notes.map { $0.each("pitch").map(\.int) }.map { zip($0.dropFirst(), $0).map(-) }
        #expect(steps[0] == steps[2] && steps[1] == [-2, -1, -2])
        #expect(zip(notes[0].each("start"), notes[2].each("start")).allSatisfy { abs($0.double - $1.double) < 0.15 })
        let terminal = try PseudoTerminal(app, ["show", "1"])
        try terminal.finish()
        #expect(terminal.screen.contains(/Opens: D\d D\d E♭\d F\d F\d E♭\d/))
        try app.expectRefusal(["play-export", "2", "-o", "none.mid"], saying: "no melody")
    }
}
