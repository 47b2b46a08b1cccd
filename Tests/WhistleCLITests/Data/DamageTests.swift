import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

struct DamageTests {
    let app: Sandbox
    let pageSize = 16_384

    init() throws { app = try Sandbox() }

    /// Where the first page of a table or an index starts in the file.
    func root(of name: String) throws -> Int {
        let page = try RawDatabase(app.store).column("SELECT rootpage FROM sqlite_schema WHERE name = '\(name)'")
        return (try #require(Int(page[0])) - 1) * pageSize
    }

    @Test func aChangedRecordingIsFoundAndTheRestCanBeRescued() throws {
        try app.json("record", "--from", app.noise("noise.wav", megabytes: 0.1))
        try app.record()
        let sound = Data(try app.bytes(of: "noise.wav")[50_000..<50_016])
        let place = try #require(Data(try app.bytes(of: app.store)).range(of: sound))
        try File(writing: FilePath(app.store)).write([0, 0, 0, 0], at: place.lowerBound)
        let check = try app.run("check", "--json")
        #expect(try check.code == 1 && check.json["problems"].text == #"["the recording of whistle 1 is damaged"]"#)
        try app.expectRefusal(["play-export", "1"], saying: "does not match its hash")
        let rescue = try app.run("export", "out", "--json")
        #expect(
            try rescue.code == 1 && rescue.json["whistles"].int == 1
                && rescue.json["failed"].each("id").map(\.int) == [1])
    }

    @Test func noCorruptedPageCausesATrapOrPassesTheCheck() throws {
        try app.record("--comments", "from a film")
        try app.acting(as: "bob").json("suggest", "1", "Take Five")
        let whole = try app.bytes(of: app.store)
        for page in 0..<whole.count / pageSize {
            var damaged = whole
            let range = max(page * pageSize, 100)..<(page + 1) * pageSize
            damaged.replaceSubrange(range, with: repeatElement(0xA5, count: range.count))
            try app.folder.write(damaged, to: "whistle.db")
            #expect(try app.run("check").code == 1, "page \(page + 1)")
            for line in [["list", "--search", "film"], ["show", "1"], ["suggest", "1", "guess"]] {
                let outcome = try app.run(line)
                #expect(
                    outcome.code == 0 || outcome.code == 1 && outcome.errors.contains("damaged"),
                    "page \(page + 1): \(outcome.errors)")
            }
        }
    }

    @Test(arguments: ["record --from sound.wav", "import sound.wav", "import out"], [0.1, 9])
    func theSameBytesAgainMendADamagedRecording(command: String, megabytes: Double) throws {
        try app.json("record", "--from", app.noise("sound.wav", megabytes: megabytes))
        try app.json("export", "out")
        try RawDatabase(app.store).execute("UPDATE audio_chunk SET bytes = zeroblob(length(bytes))")
        try app.json(command.components(separatedBy: " "))
        #expect(try app.json("check").selecting(["ok", "recordings"]).text == #"{"ok":true,"recordings":1}"#)
        #expect(try app.run("play-export", "1", "--format", "original", "-o", "-").bytes == app.bytes(of: "sound.wav"))
    }

    @Test(arguments: ["person", "genre", "suggestion_by_whistle"]) func soundIsRescuedWhenTheRestOfItsRecordIsLost(
        table: String
    ) throws {
        try app.record()
        try File(writing: FilePath(app.store)).write(Array(repeating: 0, count: pageSize), at: root(of: table))
        #expect(try app.run("export", "out").code == 1)
        #expect(try app.bytes(of: "out/damaged/1.wav") == app.bytes(of: "memo.wav"))
    }

    @Test func anExportReportsARowThatHasVanishedFromItsPage() throws {
        for number in 0..<3 { try app.record(number: number) }
        // The page's count of rows.
        try File(writing: FilePath(app.store)).write([0, 2], at: root(of: "whistle") + 3)
        let report = try app.run("export", "out", "--json").json
        #expect(report["whistles"].int == 2 && report["failed"].each("id").map(\.int) == [3])
    }

    @Test func aSearchIndexThatLacksItsRowsIsFound() throws {
        try app.record("--comments", "from a film")
        try RawDatabase(app.store).execute("INSERT INTO whistle_search (whistle_search) VALUES ('delete-all')")
        #expect(try app.run("check").lines == ["the search index is damaged"])
    }
}
