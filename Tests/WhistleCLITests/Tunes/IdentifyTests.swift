import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleModel

@Suite(.onBothStores) struct IdentifyTests {
    static let joy = "K:Bb\nd d e f | f e d c | B B c d | d>c c2 | d d e f | f e d c |"
    static let invented = "K:G\nG d B g | e2 c A | F A d c | B2 D2 | E c A f | g2 G2 |"

    let app: Sandbox

    init() throws { app = try Sandbox() }

    /// Writes a synthesised whistle of the notes, by way of a store of its own.
    @discardableResult
    func whistle(_ notes: String, tempo: Int = 150, to name: String) throws -> String {
        let studio = app.using(store: name + ".db")
        try studio.json(
            "tunes", "add", app.folder.write("X:1\nT:Take\nL:1/4\nQ:1/4=\(tempo)\n\(notes)\n".utf8, to: name + ".abc"))
        try studio.json("tunes", "play", "1", "-o", name)
        return name
    }

    @Test func aWhistleInAnotherKeyAndTempoIsNamedFromTheStarterBook() throws {
        #expect(try app.json("tunes", "add", "--starter")["added"].int >= 40)
        let result = try app.json("identify", whistle(Self.joy, to: "12.wav"), "--limit", "3")
        let best = try #require(result["matches"].elements.first)
        #expect(result["confident"].bool == true && result["matches"].elements.count == 3)
        #expect(
            best.keys == ["artist", "at", "by", "line", "others", "score", "songId", "title", "tuneId", "whistleId"])
        #expect(best["title"].string == "Ode to Joy")
        #expect(try app.shell("whistle identify - --limit 1 < 12.wav").output.hasPrefix("Ode to Joy\t"))
        #expect(try app.json("identify", whistle(Self.invented, to: "other.wav"))["confident"].bool == false)
    }

    @Test func anEmptyLibrarySaysHowToFillItAndNoiseIsNoMelody() throws {
        try app.expectRefusal(["identify", whistle(Self.joy, to: "joy.wav")], saying: "tunes add --starter")
        try app.json("tunes", "add", "--starter")
        try Clip(samples: Array(repeating: 0, count: 40_000), sampleRate: 8_000).write(to: app.folder["silence.wav"])
        for file in ["silence.wav", try app.noise("noise.wav", megabytes: 0.5)] {
            try app.expectRefusal(["identify", file], saying: "no melody heard")
        }
    }

    @Test func aSolvedWhistleTeachesItsSongButNeverMatchesItselfOrBetraysAPrivateOne() throws {
        try app.json("tunes", "add", "--starter")
        try app.json("import", whistle(Self.invented, to: "first.wav"))
        try app.json("solve", "1", "--title", "Our Song")
        try whistle(Self.invented, tempo: 115, to: "second.wav")
        let bob = app.acting(as: "bob")
        let result = try bob.json("identify", "second.wav")
        #expect(result["confident"].bool == true)
        #expect(
            result["matches"].elements.first?.selecting(["title", "tuneId", "whistleId"]).text
                == #"{"title":"Our Song","tuneId":null,"whistleId":1}"#)
        #expect(try !app.json("identify", "1").text.contains("Our Song"))
        try app.json("edit", "1", "--private")
        #expect(try !bob.json("identify", "second.wav").text.contains("Our Song"))
        #expect(try app.json("identify", "second.wav").text.contains("Our Song"))
    }

    @Test func afterARecordAMatchAndASoundalikeAreMentioned() throws {
        try app.json("tunes", "add", "--starter")
        #expect(
            try app.run("record", "--from", whistle(Self.joy, to: "joy.wav")).errors == "That sounds like Ode to Joy.\n"
        )
        try app.json("import", whistle(Self.invented, to: "first.wav"))
        let again = try app.run("record", "--from", whistle(Self.invented, tempo: 120, to: "second.wav"))
        #expect(again.output == "3\n" && again.errors.contains("Whistle 2 sounds like the same tune"))
    }

    @Test func aConfidentMatchIsSuggestedOnce() throws {
        try app.json("tunes", "add", "--starter")
        try app.json("import", whistle(Self.joy, to: "a.wav"), whistle(Self.invented, to: "b.wav"), app.memo())
        #expect(try app.json("identify", "1", "--suggest")["suggestion"]["text"].string == "Ode to Joy")
        let results = try app.json("identify", "--unsolved", "--suggest")["results"]
        #expect(results.each("confident").map(\.bool) == [true, false, false])
        #expect(try app.json("list", "--reverse")["whistles"].each("suggestionCount").map(\.int) == [1, 0, 0])
    }

    @Test func oneMelodyIsOneMatchUnderItsMostMeaningfulTitle() throws {
        let book = ["9f86d081884c7d659a2feaa0c55ad015", "Reel", "Our Song", "x-Kq7ExGVVo_B", "IMG_0042"].enumerated()
            .map {
                "X:\($0)\nT:\($1)\nL:1/4\nQ:1/4=\(120 + $0)\n\(Self.invented)\n"
            }
        try app.json("tunes", "add", app.folder.write(book.joined(separator: "\n").utf8, to: "book.abc"))
        let result = try app.json("identify", whistle(Self.invented, to: "query.wav"))
        #expect(result["confident"].bool == true && result["matches"].each("title").map(\.string) == ["Our Song"])
        #expect(result["matches"].elements.first?["others"].elements.count == 4)
    }

    @Test func twoMelodiesWithOneGenericTitleAreTwoMatches() throws {
        let book = [Self.joy, Self.invented].map { "X:1\nT:Reel\nL:1/4\n\($0)\n" }
        try app.json("tunes", "add", app.folder.write(book.joined(separator: "\n").utf8, to: "book.abc"))
        #expect(try app.json("identify", whistle(Self.joy, to: "query.wav"))["matches"].elements.count == 2)
    }

    @Test(.fileOnly) func whatAnOlderMethodMadeStillMatchesAndReindexRedoesIt() throws {
        try app.json("tunes", "add", app.folder.write("X:1\nT:Joy\nL:1/4\n\(Self.joy)".utf8, to: "joy.abc"))
        try app.json("record", "--from", whistle(Self.invented, to: "first.wav"))
        try app.json("solve", "1", "--title", "Our Song")
        let before = try app.json("identify", "first.wav").text
        try RawDatabase(app.store).execute(
            "UPDATE melody SET method = 0, data = x'00'; UPDATE tune_index SET method = 0, data = x'00'")
        #expect(try app.json("identify", "first.wav").text == before)
        #expect(try app.json("reindex").text == #"{"failed":[],"failedSongs":[],"recordings":0,"songs":0,"tunes":1}"#)
        #expect(try app.json("reindex").text == #"{"failed":[],"failedSongs":[],"recordings":0,"songs":0,"tunes":0}"#)
    }

    @Test func showAndIdentifyDrawTheMelody() throws {
        try app.json("tunes", "add", "--starter")
        try app.json("import", whistle(Self.joy, to: "joy.wav"))
        for command in [["show", "1"], ["identify", "1"], ["tunes", "show", "1"]] {
            let terminal = try PseudoTerminal(app, command)
            try terminal.finish()
            #expect(terminal.screen.unicodeScalars.count { (0x2801...0x28FF).contains($0.value) } > 40)
        }
    }

    @Test(.requires(SoundServer.programs)) func itListensToTheMicrophoneAndStoresNothing() throws {
        try app.json("tunes", "add", "--starter")
        let (server, clip) = (
            try SoundServer(), try Clip(wavAt: app.folder[whistle(Self.joy, tempo: 220, to: "joy.wav")])
        )
        let terminal = try PseudoTerminal(app.hearing(server), ["identify"])
        try terminal.expect("press Enter")
        try server.play(clip)
        try terminal.type("\n")
        try terminal.expect("That's Ode to Joy.")
        #expect(try terminal.finish() == 0 && app.list() == [])
    }

    /// A recorder that plays the file at its own pace, and then silence without end.
    private func microphone(playing name: String) throws -> Sandbox {
        let script =
            "exec \(Programs.path(of: "ffmpeg") ?? "") -v error -re -i '\(app.folder[name])' -af apad -flush_packets 1 -f s16le -ar 48000 -ac 1 -"
        return try app.finding([], scripts: ["parec": script])
    }

    @Test(.requires("ffmpeg")) func theMicrophoneStopsAtASureAnswer() throws {
        try app.json("tunes", "add", "--starter")
        let joy = try whistle(Self.joy, to: "joy.wav")
        let terminal = try PseudoTerminal(
            microphone(playing: memo([(joy, 0), (joy, 0), (joy, 0)], to: "long.wav")), ["identify"])
        try terminal.expect("That's Ode to Joy.")
        #expect(try terminal.finish() == 0 && !terminal.screen.contains("● 0:29"))
        #expect(terminal.screen.prefix { !("\u{2801}"..."\u{28FF}").contains($0) }.contains("Ode to Joy"))
    }

    @Test(.requires("ffmpeg")) func theMicrophoneStopsInTheSilenceAfterAMelodyUnlessItIsGivenALength() throws {
        try app.json("tunes", "add", "--starter")
        let hearing = try microphone(playing: whistle(Self.invented, tempo: 300, to: "a.wav"))
        for options in [[], ["--seconds", "11"]] {
            let terminal = try PseudoTerminal(hearing, ["identify"] + options)
            try terminal.expect("Hum longer")
            for (question, answer) in [("Keep the take", "y"), ("Genre?", ""), ("Comments?", "")] {
                try terminal.answer(question, with: answer)
            }
            try terminal.finish()
        }
        let lengths = try app.json("list", "--reverse")["whistles"].each("duration").map(\.double)
        #expect(lengths.count == 2 && (7.5..<29).contains(lengths[0]) && lengths[1] == 11)
    }

    @Test(.requires("ffmpeg")) func similarStopsInTheSilenceAfterAMelodyToo() throws {
        try app.json("record", "--from", whistle(Self.invented, tempo: 250, to: "memo.wav"), "--comments", "an idea")
        let hum = try whistle(Self.invented, tempo: 300, to: "hum.wav")
        let terminal = try PseudoTerminal(microphone(playing: hum), ["similar"])
        try terminal.expect("an idea")
        #expect(try terminal.finish() == 0 && !terminal.screen.contains("● 0:29"))
    }

    @Test func aFileOfNotesIsSentToTheTunes() throws {
        try app.json("tunes", "add", "--starter")
        try app.json("tunes", "play", "1", "-o", "x.mid")
        try app.expectRefusal(["identify", "x.mid"], saying: "`whistle tunes add` learns it")
    }

    @Test func aPrivateSolutionIsNeverSuggestedInPublic() throws {
        try app.json("record", "--from", whistle(Self.invented, to: "first.wav"), "--private")
        try app.json("solve", "1", "--title", "A secret")
        try app.acting(as: "bob").json("import", whistle(Self.invented, tempo: 130, to: "second.wav"))
        let result = try app.json("identify", "2", "--suggest")
        #expect(result["confident"].bool == true && result["suggestion"].isNull)
    }

    @Test(.fileOnly, arguments: ["tune_index SET data = substr(data, 1, 20)", "tune_pack SET data = x'00'"])
    func aDamagedTuneIndexStillMatchesFailsTheCheckAndAReindexMendsIt(damage: String) throws {
        try app.json("tunes", "add", app.folder.write("X:1\nT:Joy\nL:1/4\n\(Self.joy)".utf8, to: "joy.abc"))
        let before = try app.json("identify", whistle(Self.joy, to: "joy.wav")).text
        try RawDatabase(app.store).execute("UPDATE \(damage)")
        #expect(try app.json("identify", "joy.wav").text == before)
        #expect(try app.run("check").output.contains("the index of 1 tune is damaged"))
        #expect(try app.json("reindex")["tunes"].int == 1 && app.json("check")["ok"].bool == true)
    }

    @Test func aLargeLibraryIsSearchedAsItIsAfterEveryChange() throws {
        let filler = (0..<2_100).map { "X:\($0)\nT:Filler \($0)\nL:1/4\nK:C\nCEGc GECE|\n" }.joined(separator: "\n")
        try app.json("tunes", "add", app.folder.write(filler.utf8, to: "filler.abc"))
        let query = try whistle(Self.joy, to: "joy.wav")
        #expect(try !app.json("identify", query).text.contains("Joy"))
        try app.json("tunes", "add", app.folder.write("X:1\nT:Joy\nL:1/4\n\(Self.joy)".utf8, to: "joy.abc"))
        #expect(try app.json("identify", query).text.contains("Joy"))
        // As an upgrade leaves it.
        try RawDatabase(app.store).execute("UPDATE tune_index SET method = 1")
        #expect(try app.json("identify", query).text.contains("Joy"))
        #expect(try RawDatabase(app.store).count("tune_pack") == 3)
        try app.json("tunes", "remove", "2101")
        #expect(try !app.json("identify", query).text.contains("Joy"))
    }

    /// Joins files and seconds of silence.
    func memo(_ parts: [(file: String, pauseBefore: Double)], to name: String) throws -> String {
        let clips = try parts.map { try Clip(wavAt: app.folder[$0.file]) }
        let rate = clips[0].sampleRate
        let samples = zip(parts, clips).flatMap { Array(repeating: 0, count: Int($0.pauseBefore) * rate) + $1.samples }
        try Clip(samples: samples, sampleRate: rate).write(to: app.folder[name])
        return name
    }

    @Test func aSolvedWhistleTeachesAllOfItsMelodyWhereverItLies() throws {
        let late = try memo([(whistle(Self.invented, to: "a.wav"), 65)], to: "late.wav")
        try app.json("import", late)
        try app.json("solve", "1", "--title", "Our Song")
        let match = try #require(app.json("identify", "a.wav")["matches"].elements.first)
        #expect(match["title"].string == "Our Song" && abs(match["at"].double - 65) < 1)
        #expect(try app.json("identify", late)["confident"].bool == true)
        try app.expectRefusal(["identify", late, "--seconds", "30"], saying: "no melody heard")
    }

    @Test func aTimelineNamesEachTuneOnceAndInItsPlace() throws {
        try app.json("tunes", "add", "--starter")
        let joy = try whistle(Self.joy, to: "joy.wav")
        let parts = [(joy, 40.0), (joy, 1), (joy, 2), (try whistle(Self.invented, to: "other.wav"), 3), (joy, 3)]
        try app.json("import", memo(parts, to: "long.wav"))
        for operand in ["long.wav", "1"] {
            let passages = try app.json("identify", operand, "--timeline", "--limit", "2")["passages"]
            #expect(passages.elements.first?.keys == ["confident", "end", "matches", "outdatedSongs", "start"])
            #expect(passages.each("confident").map(\.bool) == [true, false, true])
            #expect(zip(passages.each("start"), [40, 75, 87.7]).allSatisfy { abs($0.double - $1) < 0.5 })
        }
        #expect(try app.run("identify", "1", "--timeline").output.contains("\tOde to Joy\t"))
        #expect(try app.run("identify", "--timeline").code == 64)
    }

    @Test(.fileOnly) func aDamagedMelodyFailsTheCheckAndAReindexMendsIt() throws {
        try app.json("record", "--from", whistle(Self.invented, to: "first.wav"))
        try RawDatabase(app.store).execute("UPDATE melody SET data = substr(data, 1, 40)")
        #expect(try app.run("check").output.contains("the index of 1 recording is damaged"))
        #expect(try app.json("reindex")["recordings"].int == 1 && app.json("check")["ok"].bool == true)
    }
}
