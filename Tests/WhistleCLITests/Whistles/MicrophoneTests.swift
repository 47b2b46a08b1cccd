import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

@Suite(.requires(SoundServer.programs + ["arecord"]))
struct MicrophoneTests {
    let server: SoundServer
    let app: Sandbox

    init() throws {
        server = try SoundServer()
        app = try Sandbox().hearing(server)
    }

    var takes: [FilePath] { (try? FileSystem.contents(of: FilePath(app.folder["state/whistle/takes"]))) ?? [] }

    /// Plays the tune, and waits until the take on disk is longer than it was when the tune ended.
    func whistle(_ tones: Tones = .standard) throws {
        func size() -> Int { takes.compactMap { try? FileSystem.status(of: $0).size }.reduce(0, +) }
        try server.play(tones.clip())
        let before = size()
        try waitUntil("the take holds the end of the tune") { size() > before + 30_000 }
    }

    func startRecording(_ sandbox: Sandbox, _ options: String...) throws -> RunningProgram {
        let recording = try sandbox.start(["record"] + options)
        try waitUntil("it records: \(recording.errors)") { recording.errors.contains("Recording.") }
        return recording
    }

    func recordOnTerminal(_ options: String...) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(app, ["record"] + options)
        try terminal.expect("press Enter")
        try whistle()
        return terminal
    }

    func expectTheTune(in id: String = "1", sourceLocation: SourceLocation = #_sourceLocation) throws {
        #expect(try app.clip(of: id).trimmed.differences(from: .standard) == [], sourceLocation: sourceLocation)
        #expect(takes.isEmpty, sourceLocation: sourceLocation)
    }

    @Test(arguments: ["parec", "arecord"]) func aTuneIsRecordedIntactAsFLAC(recorder: String) throws {
        let recording = try startRecording(app.finding([recorder]), "--genre", "jazz")
        try whistle()
        recording.process.send(SIGTERM)
        #expect(try recording.finish().succeeded().output == "1\n")
        try expectTheTune()
        #expect(try app.json("play-export", "1", "--format", "original")["path"].string == "whistle-1.flac")
    }

    @Test func itStopsAtTheSecondsGivenAndWarnsOfSilence() throws {
        let outcome = try app.run("record", "--seconds", "0.5", "--json").succeeded()
        #expect(try outcome.json["duration"].double == 0.5)
        #expect(outcome.errors.contains("silent"))
    }

    @Test func itWarnsOfClipping() throws {
        let recording = try startRecording(app)
        try whistle(Tones([880], level: 3))
        recording.process.send(SIGINT)
        #expect(try recording.finish().succeeded().errors.contains("clipping"))
    }

    @Test func playIsHeardAtTheOtherEnd() throws {
        try Tones.standard.clip().write(to: app.folder["tune.wav"])
        try app.json("record", "--from", "tune.wav")
        #expect(try server.listen { try app.json("play", "1") }.trimmed.differences(from: .standard) == [])
    }

    @Test func aPersonListensRecordsAgainAndAnswersTheQuestions() throws {
        let terminal = try PseudoTerminal(app, ["record"])
        try terminal.expect("press Enter")
        try whistle(Tones([500]))
        try terminal.type("\n")
        try terminal.expect("[keep]")
        let heard = try server.listen {
            try terminal.type("l\n")
            try terminal.expect("[keep]")
        }
        #expect(abs(heard.trimmed.pitch() - 500) < 5)
        try terminal.type("r\n")
        try terminal.expect("press Enter")
        try whistle()
        try terminal.type("\u{3}")
        try terminal.answer("[keep]", with: "")
        try terminal.answer("Genre?", with: "jazs")
        try terminal.expect("Did you mean Jazz?")
        try terminal.answer("Genre?", with: "ja")
        try terminal.answer("Comments?", with: "from a film")
        try terminal.expect("Saved whistle 1 (Jazz")
        #expect(try terminal.finish() == 0)
        #expect(terminal.screen.contains("● 0:01 █"))
        #expect(try app.json("list")["whistles"].each("comments").map(\.string) == ["from a film"])
        try expectTheTune()
    }

    /// Makes a take of the tune, and then a silent one over it.
    func recordOverWithSilence() throws -> PseudoTerminal {
        let terminal = try recordOnTerminal()
        try terminal.type("\n")
        try terminal.answer("[keep]", with: "r")
        try terminal.expect("● 0:01")
        try terminal.type("\n")
        try terminal.expect("go back")
        return terminal
    }

    @Test func aPersonGoesBackToAnEarlierTakeAndPastesComments() throws {
        let terminal = try recordOverWithSilence()
        try terminal.answer("[keep]", with: "g")
        try terminal.answer("[keep]", with: "")
        try terminal.answer("Genre?", with: "r")
        try terminal.expect("Did you mean Reggae, RnB or Rock?")
        try terminal.answer("Genre?", with: "R&B")
        try terminal.answer("Comments?", with: "\u{1B}[200~two\rlines\u{1B}[201~")
        #expect(try terminal.finish() == 0)
        let shown = try app.json("show", "1").selecting(["genre", "comments"])
        #expect(shown.text == #"{"comments":"two lines","genre":"RnB"}"#)
        try expectTheTune()
    }

    @Test(arguments: ["\u{3}", "k\n\n\n"]) func aSilentTakeNeverCostsTheOneBefore(keys: String) throws {
        let terminal = try recordOverWithSilence()
        try terminal.expect("[keep]")
        try terminal.type(keys)
        try terminal.finish()
        let path = try #require(takes.first).description
        #expect(terminal.screen.contains("whistle record --from \(path)"))
        try app.json("record", "--from", path)
        try expectTheTune(in: "2")
    }

    @Test func onlyItsMakerDiscardsATake() throws {
        let terminal = try recordOnTerminal()
        try terminal.type("\n")
        try terminal.answer("[keep]", with: "d")
        try terminal.expect("discarded")
        try terminal.finish()
        #expect(!app.has("whistle.db") && takes.isEmpty)
    }

    @Test func yesKeepsTheTakeAndAsksNothing() throws {
        let terminal = try recordOnTerminal("--yes")
        try terminal.type("\n")
        #expect(try terminal.finish() == 0)
        #expect(!terminal.screen.contains("?"))
        try expectTheTune()
    }

    @Test func controlCAtAPromptSavesTheTakeWithTheAnswersSoFar() throws {
        let terminal = try recordOnTerminal()
        try terminal.type("\n")
        try terminal.answer("[keep]", with: "k")
        try terminal.answer("Genre?", with: "+Sea shanty")
        try terminal.expect("Comments?")
        try terminal.type("\u{3}")
        #expect(try terminal.finish() == 130)
        #expect(try app.list("--genre", "sea shanty") == [1])
        try expectTheTune()
    }

    @Test(arguments: [false, true], [false, true])
    func aClosedTerminalOrSIGTERMSavesTheTake(atPrompt: Bool, closing: Bool) throws {
        let terminal = try recordOnTerminal()
        if atPrompt {
            try terminal.type("\n")
            try terminal.expect("[keep]")
        }
        if closing { terminal.hangUp() } else { terminal.send(SIGTERM) }
        #expect(try terminal.finish() == (closing ? 129 : 0))
        try expectTheTune()
    }

    @Test func aRecorderThatDiesLeavesWhatWasHeard() throws {
        let recording = try startRecording(app)
        try whistle()
        server.stop()
        #expect(try recording.finish().succeeded().errors.contains("keeping"))
        try expectTheTune()
    }

    @Test func aTakeThatCannotBeStoredIsLeftInTheFileThatTheMessageNames() throws {
        let recording = try startRecording(app, "--store", "/dev/null/whistle.db")
        try whistle()
        recording.process.send(SIGTERM)
        let outcome = try recording.finish()
        let path = try #require(takes.first).description
        #expect(outcome.code == 1 && outcome.errors.contains("whistle record --from \(path)"))
        #expect(try Clip(wavAt: path).trimmed.differences(from: .standard) == [])
    }

    @Test func aTakeThatWasKilledIsFoundAndCanBeKeptAsPrivateAsItWas() throws {
        let recording = try startRecording(app, "--private")
        try whistle()
        #expect(try app.json("doctor")["lostTakes"].elements.isEmpty, "a take in progress is not lost")
        recording.process.kill()
        let advice = "whistle record --from \(try #require(takes.first))"
        #expect(try app.run("doctor").output.contains(advice))
        #expect(try app.run("record", "--from", app.memo()).errors.contains(advice))
        try app.shell(advice).succeeded()
        try expectTheTune(in: "2")
        #expect(try app.json("show", "2")["private"].bool == true)
        #expect(try app.json("play-export", "2", "--format", "original")["path"].string == "whistle-2.flac")
    }
}
