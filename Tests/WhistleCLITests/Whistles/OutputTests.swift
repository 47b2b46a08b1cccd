import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

@Suite(.onBothStores) struct OutputTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    func terminal(_ arguments: String..., on sandbox: Sandbox? = nil, columns: UInt16 = 80) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(sandbox ?? app, arguments, columns: columns)
        #expect(try terminal.finish() == 0)
        return terminal
    }

    @Test func aPipeGetsOneEscapedRecordALine() throws {
        try app.record("--genre", "jazz", "--comments", "a\tb\nc\\d")
        let created = try #require(app.json("show", "1")["created"].string)
        #expect(try app.run("list").output == "1\t\(created)\tJazz\talice\t0.2\t0\t\ta\\tb\\nc\\\\d\tmemo.wav\n")
    }

    @Test func usersTextIsShownAndNeverObeyed() throws {
        let hostile = "x\u{1B}]0;owned\u{7}\u{9B}2J\u{202E}'); DROP TABLE whistle;--"
        let mallory = app.acting(as: hostile)
        try app.json("genres", "add", hostile)
        try app.json("subscribe", hostile)
        try mallory.json("record", "--from", app.memo(hostile), "--genre", hostile, "--comments", hostile)
        try app.record()
        try mallory.json("suggest", "2", hostile)
        try app.json("solve", "2", "1")
        #expect(try app.json("show", "1")["comments"].string == hostile)
        for command in [
            ["list"], ["show", "1"], ["show", "2"], ["genres"], ["people"], ["stats"], ["inbox", "--all"],
            ["show", hostile],
        ] {
            let screen = try PseudoTerminal(app.with(["NO_COLOR": "1"]), command, columns: 200)
            try screen.finish()
            let outcomes = [try app.run(command), try app.run(command + ["--json"])]
            for printed in [screen.raw] + outcomes.map({ $0.output + $0.errors }) {
                #expect(printed.contains("]0;"), "\(command)")
                #expect(!printed.unicodeScalars.contains { "\u{1B}\u{7}\u{9B}\u{202E}".unicodeScalars.contains($0) })
            }
        }
    }

    @Test(arguments: [50, 80] as [UInt16]) func everythingFitsTheTerminalWideCharactersToo(columns: UInt16) throws {
        try app.acting(as: "山田太郎と彼の長い名前").record("--comments", String(repeating: "月亮代表我的心 🎵", count: 20))
        try app.record("--genre", "electronic")
        try app.json("suggest", "1", String(repeating: "Supercalifragilistic", count: 9))
        let commands = [["list"], ["show", "1"], ["help"], ["help", "list"], ["genres"], ["people"], ["stats"]]
        for command in commands {
            let screen = try PseudoTerminal(app, command, columns: columns)
            try screen.finish()
            for line in screen.screen.split(separator: "\n") {
                #expect(line.reduce(0) { $0 + $1.columnCount } <= columns, "\(line)")
            }
        }
    }

    @Test func theListShowsTheFileNameWhereThereAreNoComments() throws {
        try app.record("--genre", "jazz")
        #expect(
            try terminal("list").screen.split(separator: "\n").map { $0.split(separator: " ").last } == [
                "ABOUT", "memo.wav",
            ])
    }

    @Test func thereIsColourUnlessNoColorIsSet() throws {
        try app.record()
        #expect(try terminal("list").raw.contains("\u{1B}["))
        #expect(try !terminal("list", on: app.with(["NO_COLOR": "1"])).raw.contains("\u{1B}"))
    }

    @Test func aClosedPipeEndsTheProgramQuietly() throws {
        try app.record()
        let outcome = try app.start(["list"], output: File.pipe().writing).finish()
        #expect(outcome.code == 0 && outcome.errors.isEmpty)
    }

    @Test func controlCEndsWith130() throws {
        try app.record()
        let terminal = try PseudoTerminal(app, ["suggest", "1"])
        try terminal.expect("What song is it?")
        try terminal.type("\u{3}")
        #expect(try terminal.finish() == 130)
    }
}
