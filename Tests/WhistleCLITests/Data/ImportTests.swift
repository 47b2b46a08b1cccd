import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

@Suite(.onBothStores) struct ImportTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    @Test func aMessyFolderGoesInByContentAndAgainAddsOnlyWhatIsMissing() throws {
        let names = ["in/-dash.wav", "in/10:30 with spaces.txt", "in/deep/er/鼻歌", "in/.hidden.wav", "in/._sidecar.wav"]
        for (number, name) in names.enumerated() { try app.memo(name, number: number) }
        try app.memo("in/zz copy.wav", number: 0)
        try app.memo("latin1", number: 9)
        try app.folder.write([0x89] + "PNG\r\n\u{1A}\n".utf8 + Array(repeating: 0, count: 99), to: "in/picture.wav")
        try app.shell(
            "mv latin1 in/caf$'\\xe9'.wav; mkfifo in/pipe; ln -s .. in/deep/loop; touch -d @1700000000 in/-dash.wav"
        ).succeeded()
        let report = try app.json("import", "in", "--genre", "pop")
        #expect(
            report["imported"].each("source").map(\.string) == [
                "-dash.wav", "10:30 with spaces.txt", "caf\u{FFFD}.wav", "鼻歌",
            ])
        #expect(
            report["imported"].elements.first?.selecting(["genre", "recorded", "path", "warnings"]).text
                == #"{"genre":"Pop","path":"in/-dash.wav","recorded":"2023-11-14T22:13:20Z","warnings":[]}"#)
        #expect(
            report["skipped"].elements.map { $0["path"].text + $0["reason"].text } == [
                #""in/pipe""it is a pipe, socket or device""#, #""in/picture.wav""it is not audio""#,
                #""in/zz copy.wav""already stored as whistle 1""#,
            ])
        try app.memo("in/new.wav", number: 10)
        #expect(try app.run("import", "in").succeeded().lines == ["5\tin/new.wav"])
        #expect(try app.acting(as: "bob").shell("whistle import in/caf*").succeeded().lines.count == 1)
    }

    @Test func aFailureIsReportedAndTheRestIsKept() throws {
        try app.folder.write("words".utf8, to: "notes.txt")
        let outcome = try app.run("import", "missing.wav", "notes.txt", app.memo(), "--json")
        #expect(outcome.code == 1)
        #expect(
            try outcome.json["failed"].each("reason").map(\.string) == ["No such file or directory", "it is not audio"])
        #expect(try app.list() == [1])
    }

    @Test func aTruncatedFileIsKeptWholeWithAWarning() throws {
        let bytes = Array(Tones.standard.clip().wav.prefix(50_000))
        try app.folder.write(bytes, to: "cut.wav")
        let outcome = try app.run("import", "cut.wav", "--json").succeeded()
        #expect(try outcome.json["imported"].each("warnings").map(\.elements.count) == [1])
        #expect(outcome.errors.contains("warning: cut.wav"), "said at once, lest an interruption lose it")
        #expect(try app.run("record", "--from", "cut.wav").errors.contains("warning:"))
        #expect(try app.run("play-export", "1", "--format", "original", "-o", "-").bytes == bytes)
    }

    @Test(.fileOnly) func aFolderThatHoldsTheStoreCanBeImported() throws {
        try app.record()
        #expect(
            try app.json("import", ".")["skipped"].each("reason").contains { $0.string == "it is the store itself" })
    }

    @Test func aTerminalGetsAProgressBar() throws {
        let terminal = try PseudoTerminal(app, ["import", app.memo()])
        #expect(try terminal.finish() == 0)
        #expect(terminal.screen.contains("█ 1 of 1") && terminal.screen.contains("1 imported, 0 skipped, 0 failed."))
    }

    @Test(.requires("ffmpeg")) func aFileOfEachKindImportsWithItsLength() throws {
        try FileSystem.createFolder(FilePath(app.folder["in"]))
        for (number, kind) in AudioKind.all.enumerated() {
            try app.folder.write(kind.bytes(of: Tones.standard.clip()), to: "in/\(number).dat")
        }
        let imported = try app.json("import", "in")["imported"].elements
        #expect(imported.count == AudioKind.all.count)
        for whistle in imported { #expect(abs(whistle["duration"].double - 1.6) < 0.15, "\(whistle.text)") }
        let alone = try app.using(store: "alone.db").finding([]).run("import", "in", "--json").json
        #expect(alone["imported"].elements.count == AudioKind.all.count { !$0.needsFFmpeg })
        #expect(
            alone["failed"].each("reason").allSatisfy { $0.text.contains("ffmpeg") }
                && alone["skipped"].elements.isEmpty)
    }

    @Test(.fileOnly, .requires("ffmpeg")) func aHelperThatHangsIsStopped() throws {
        try app.folder.write(AudioKind.m4a.bytes(of: Tones.standard.clip()), to: "memo.m4a")
        let hanging = try app.finding(["sleep"], scripts: ["ffmpeg": "sleep 1000"]).with([
            "WHISTLE_HELPER_TIMEOUT": "0.3"
        ])
        let report = try hanging.run("import", "memo.m4a", app.memo(), "--json").json
        #expect(report["failed"].each("reason").map(\.string) == ["ffmpeg hung and was stopped"])
        #expect(report["imported"].elements.count == 1)
    }

    @Test(
        .enabled(
            if: Environment.current["WHISTLE_DATA"] != nil, "WHISTLE_DATA does not name the folder of real recordings"))
    func realRecordingsImportWithTheirLengthAndDate() throws {
        let data = try #require(Environment.current["WHISTLE_DATA"])
        let imported = try app.json("import", data + "/audio")["imported"].elements
        let rows = try String(contentsOfFile: data + "/audio.tsv", encoding: .utf8).split(separator: "\n").dropFirst()
        #expect(imported.count == rows.count)
        for row in rows.map({ $0.components(separatedBy: "\t") }) {
            let whistle = try #require(imported.first { $0["source"].string == row[0] })
            let seconds = try #require(Double(row[1]))
            #expect(abs(whistle["duration"].double - seconds) <= 0.1, "\(row[0])")
            #expect(abs(try app.clip(of: whistle["id"].text).duration - seconds) <= 0.1, "\(row[0])")
            if !row[2].isEmpty { #expect(whistle["recorded"].string?.hasPrefix(row[2]) == true, "\(row[0])") }
        }
    }
}
