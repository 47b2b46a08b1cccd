import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

struct StoreSafetyTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    func expectUntouched(saying cause: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let (memo, before) = (try app.memo(), try app.shell("sha256sum whistle.db*").output)
        for line in [
            ["list"], ["record", "--from", memo], ["record"], ["check"], ["import", memo],
            ["tunes", "add", "--starter"],
        ] {
            try app.expectRefusal(line, saying: cause, sourceLocation: sourceLocation)
        }
        #expect(try app.shell("sha256sum whistle.db*").output == before, sourceLocation: sourceLocation)
    }

    @Test(arguments: ["x", "a letter to a friend"]) func aFileThatIsNoDatabaseIsLeftUntouched(text: String) throws {
        try app.folder.write(text.utf8, to: "whistle.db")
        try expectUntouched(saying: "not a whistle store")
    }

    @Test(arguments: ["DELETE", "WAL"]) func anotherProgramsDatabaseIsLeftUntouched(mode: String) throws {
        try RawDatabase(app.store).execute("PRAGMA journal_mode = \(mode); CREATE TABLE whistle (id)")
        try expectUntouched(saying: "not a whistle store")
    }

    @Test func aStoreFromANewerReleaseIsLeftUntouched() throws {
        try app.record()
        try RawDatabase(app.store).execute("PRAGMA user_version = 99")
        try expectUntouched(saying: "newer release")
    }

    @Test func schemaSQLMakesAStoreAndItsOwnersJournalModeStays() throws {
        try RawDatabase(app.store).execute(String(contentsOfFile: Sandbox.checkout + "/schema.sql", encoding: .utf8))
        try RawDatabase(app.store).execute("PRAGMA journal_mode = WAL")
        try app.record("--genre", "soul")
        try app.json("backup", "copy.db")
        #expect(try RawDatabase(app.store).column("PRAGMA journal_mode") == ["wal"])
        #expect(try app.using(store: "copy.db").list() == [1])
    }

    @Test(arguments: [2.0, 20]) func aFullDiskGivesAClearErrorAndLosesNothing(megabytes: Double) throws {
        try app.record()
        let (large, before) = (try app.noise("large.wav", megabytes: megabytes), try app.contents())
        let cramped = app.after("ulimit -f \(Int(megabytes * 1_200))")
        try cramped.expectRefusal(["record", "--from", large], saying: "no room")
        #expect(try app.contents() == before && app.json("check")["ok"].bool == true && app.storeSize < 1_500_000)
        let report = try cramped.run("import", large, app.memo(number: 1), "--json").json
        #expect(report["failed"].elements.count == 1 && report["imported"].elements.count == 1)
    }

    @Test func aFullDiskLeavesNoHalfWrittenCopy() throws {
        try app.json("record", "--from", app.noise("large.wav", megabytes: 2))
        for line in [["backup", "out.db"], ["play-export", "1", "-o", "out.wav"], ["export", "out"]] {
            #expect(try app.after("ulimit -f 1000").run(line).code == 1)
        }
        #expect(try app.shell("find . -type f \\( -name 'out*' -o -name '*.part' -o -path './out/a*' \\)").lines == [])
    }

    @Test func aReadOnlyFolderStillAnswersReads() throws {
        let shelf = app.using(store: "shelf/whistle.db")
        try shelf.record()
        try shelf.acting(as: "bob").json("suggest", "1", "Take Five")
        let reader = try shelf.unprivileged()
        try app.shell("chmod a+rw shelf/whistle.db; chmod 555 shelf").succeeded()
        defer { _ = try? app.shell("chmod 755 shelf") }
        #expect(try reader.list("--search", "five") == [1] && reader.inbox().count == 1)
        #expect(try reader.clip(of: "1").duration == 0.2 && reader.json("check")["ok"].bool == true)
        try reader.expectRefusal(["suggest", "1", "guess"], saying: "read-only")
    }

    @Test func aLockedStoreIsWaitedForAndThenNamed() throws {
        try app.record()
        let other = try RawDatabase(app.store)
        try other.execute("BEGIN EXCLUSIVE")
        try app.with(["WHISTLE_LOCK_TIMEOUT": "0.1"]).expectRefusal(
            ["suggest", "1", "guess"], saying: "locked by another program")
        let patient = try app.start(["suggest", "1", "guess"])
        #expect(patient.process.wait(timeout: .milliseconds(300)) == nil)
        try other.execute("COMMIT")
        #expect(try patient.finish().output == "1\n")
    }

    @Test func twoUnixUsersShareAGroupWritableStore() throws {
        let memo = try app.memo()
        try app.shell("mkdir shared; [ $UID != 0 ] || chgrp 61000 shared; chmod 2775 shared").succeeded()
        let users = try [61_001, 61_002].map {
            try app.using(store: "shared/whistle.db").unprivileged(user: $0).after("umask 002")
        }
        for user in users + users { try user.json("record", "--from", memo) }
        #expect(try users[0].list() == [4, 3, 2, 1])
        #expect(try app.shell("stat -c '%a %n' shared/*").lines == ["664 shared/whistle.db"])
    }

    @Test(arguments: [
        ["list", "--all"], ["play-export", "1", "--format", "original", "-o", "-"], ["play-export", "1", "-o", "-"],
    ])
    func aReaderStalledInAPipeBlocksNoWriter(command: [String]) throws {
        try app.json(
            "record", "--from", app.noise("noise.wav", megabytes: 3), "--comments",
            String(repeating: "la ", count: 3_000))
        try RawDatabase(app.store).execute(
            """
            INSERT INTO whistle (uid, audio_id, genre_id, author_id, created, duration, sample_rate, channels, comments)
            SELECT uid, 1, 1, 1, created, 1, 1, 1, comments FROM whistle, genre a, genre b, genre c LIMIT 600
            """)
        let pipe = try File.pipe()
        let reader = try app.start(command, output: pipe.writing)
        try waitUntil("it writes") { !File.waitForInput(on: [pipe.reading], timeout: .zero).isEmpty }
        try app.with(["WHISTLE_LOCK_TIMEOUT": "5"]).json("suggest", "1", "guess")
        #expect(reader.isRunning)
    }

    @Test func aLargeImportMakesNoOtherCommandFailAndAppearsOnlyWhole() throws {
        try app.record()
        let large = try app.noise("large.wav", megabytes: 60)
        let importing = try app.start(["import", large])
        repeat {
            try app.json("suggest", "1", "guess")
            if try app.list().contains(2) { #expect(try RawDatabase(app.store).count("audio_chunk") == 62) }
        } while importing.isRunning
        #expect(try importing.finish().succeeded().lines.count == 1)
    }

    @Test func whatAKilledImportLeftIsClearedByALaterOne() throws {
        try app.record()
        try RawDatabase(app.store).execute(
            """
            INSERT INTO audio (id, lease, size, ending, waveform) VALUES (7, 1700000000, 99, 'wav', x'');
            INSERT INTO audio_chunk SELECT 7, id, zeroblob(1 << 20) FROM genre
            """)
        #expect(try app.json("check")["ok"].bool == true)
        try app.json("import", app.memo(number: 1))
        #expect(try app.storeSize < 1_500_000)
    }
}
