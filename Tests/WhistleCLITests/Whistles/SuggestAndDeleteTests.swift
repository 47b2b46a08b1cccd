import Foundation
import ProgramTestSupport
import Testing
import WhistleModel

@Suite(.onBothStores) struct SuggestAndDeleteTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    @Test func suggestionsComeFromWordsOrStandardInputAndShowOldestFirst() throws {
        try app.record()
        #expect(
            try app.json("suggest", "1", "Take", "Five").keys == [
                "author", "created", "id", "text", "uid", "whistleId",
            ])
        #expect(try app.run(["suggest", "1"], input: Array(" Blue\0Rondo \r\n".utf8)).output == "2\n")
        let whistle = try app.json("show", "1")
        #expect(whistle["suggestions"].each("text").map(\.string) == ["Take Five", "Blue\0Rondo"])
        #expect(whistle["suggestionCount"].int == 2 && whistle["version"].int == 1)
    }

    @Test func anEmptyOrEndlessSuggestionIsWrongUsage() throws {
        try app.record()
        try app.expectRefusal(["suggest", "1", " "], code: 64, saying: "empty")
        try app.expectRefusal(["suggest", "1"], code: 64, saying: "empty", input: [10])
        #expect(try app.shell("yes | whistle suggest 1").code == 64)
        #expect(try app.json("show", "1")["suggestionCount"].int == 0)
    }

    @Test func onATerminalSuggestShowsTheWhistleAndAsks() throws {
        try app.record("--comments", "from a film")
        let terminal = try PseudoTerminal(app, ["suggest", "1"])
        try terminal.expect("from a film")
        try terminal.answer("What song is it?", with: "Take Five")
        #expect(try terminal.finish() == 0)
        #expect(try app.json("show", "1")["suggestions"].each("text").map(\.string) == ["Take Five"])
    }

    @Test func twentyProcessesSuggestAtOnce() throws {
        try app.record()
        let running = try (1...20).map { try app.acting(as: "person \($0)").start(["suggest", "1", "guess \($0)"]) }
        #expect(Set(try running.map { try $0.finish().succeeded().output }).count == 20)
        #expect(try app.json("show", "1")["suggestions"].elements.count == 20)
    }

    @Test(.fileOnly) func twentyProcessesCreateAStoreAtOnce() throws {
        let (memo, fresh) = (try app.memo(), app.using(store: "new/folder/whistle.db"))
        for program in try (1...20).map({ _ in try fresh.start(["record", "--from", memo]) }) {
            try program.finish().succeeded()
        }
        #expect(try fresh.list().sorted() == Array(1...20))
        #expect(try RawDatabase(fresh.store).column("PRAGMA auto_vacuum") == ["1"])
        #expect(try RawDatabase(fresh.store).column("PRAGMA page_size") == ["16384"])
    }

    @Test func aDeleteTakesSuggestionsAndAudioAlongAndLeavesTheOthers() throws {
        for (id, sound) in [(1, 0), (2, 1), (3, 1)] {
            try app.record(number: sound)
            try app.acting(as: "bob").json("suggest", "\(id)", "guess \(id)")
        }
        let kept = try app.contents().first
        #expect(try app.json("delete", "1", "2", "--yes").text == #"{"deleted":[1,2]}"#)
        let store = try RawDatabase(app.store)
        #expect(
            try ["whistle", "suggestion", "notification", "audio", "audio_chunk", "melody"].map(store.count) == [
                1, 1, 1, 1, 1, 1,
            ])
        #expect(try app.contents() == [kept])
        try app.json("delete", "3", "--yes")
        #expect(try app.record() == "4", "an id is never used again")
    }

    @Test(.fileOnly) func theDatabaseItselfCascades() throws {
        try app.record()
        try app.json("suggest", "1", "guess")
        let store = try RawDatabase(app.store)
        try store.execute("PRAGMA foreign_keys = ON; DELETE FROM whistle")
        #expect(try store.count("suggestion") == 0)
    }

    @Test func aDeleteIsAllOrNoneAndNeedsAYes() throws {
        try app.record()
        try app.expectRefusal(["delete", "1", "2", "--yes"], saying: "no whistle 2")
        try app.expectRefusal(["delete", "1"], code: 64, saying: "--yes")
        for (answer, left) in [("", [1]), ("y", [])] {
            let terminal = try PseudoTerminal(app, ["delete", "1"])
            try terminal.answer("for good? [y/N]", with: answer)
            try terminal.finish()
            #expect(try app.list() == left)
        }
    }

    @Test func spaceGoesBackToTheDiskAndDeletedSoundIsOverwritten() throws {
        try app.record()
        let before = try app.storeSize
        try app.json("record", "--from", app.noise("large.wav", megabytes: 20))
        try app.json("record", "--from", app.noise("small.wav", megabytes: 0.002, seed: 2))
        try app.json("delete", "2", "3", "--yes")
        #expect(try app.storeSize <= before + 16_384)
        let store = Data(try app.bytes(of: app.store))
        for name in ["large.wav", "small.wav"] {
            #expect(store.range(of: Data(try app.bytes(of: name)[100..<132])) == nil)
        }
    }

    @Test(
        .fileOnly,
        arguments: [
            ("hello wrld\u{1B}[D\u{1B}[D\u{1B}[Do", "hello world"), ("月亮x\u{7F}\u{1}の\u{5}!\u{1B}[A", "の月亮!"),
            ("one two \u{17}three\u{1B}OH\u{1B}[3~", "ne three"),
            ("gone\u{15}" + String(repeating: "la", count: 60), String(repeating: "la", count: 60)),
        ])
    func anAnswerCanBeEditedWithTheUsualKeys(keys: String, text: String) throws {
        try app.record()
        let terminal = try PseudoTerminal(app, ["suggest", "1"])
        try terminal.answer("What song is it?", with: keys)
        try terminal.finish()
        #expect(try app.json("show", "1")["suggestions"].each("text").map(\.string) == [text])
    }
}
