import Foundation
import ProgramTestSupport
import Testing
import WhistleModel

struct ExportTests {
    @Test(arguments: [
        (#"1s/"genres":/"genres"/"#, 1), (#"3s/"genre":/"genre"/"#, 3), (#"3s/"genre":"/"genre":/"#, 3),
        (#"3s/"version"/}"version"/"#, 3),
        (#"3s/,"uid"/,\n\n?"uid"/"#, 5), (#"5s/]}/]\n,}}/"#, 6),
    ])
    func aSyntaxErrorInAManifestIsReportedWithItsLine(edit: String, line: Int) throws {
        let source = try Sandbox().using(store: "source.db")
        for _ in 1...3 { try source.record() }
        try source.shell("whistle export out && sed -i '\(edit)' out/whistle-export.json").succeeded()
        let reasons = try source.using(store: "other.db").run("import", "out", "--json").json["failed"].each("reason")
        #expect(reasons.first?.string?.hasSuffix("a mistake on line \(line)") == true, "\(reasons.map(\.text))")
    }
    let (alice, bob, other): (Sandbox, Sandbox, Sandbox)

    init() throws {
        alice = try Sandbox()
        (bob, other) = (alice.acting(as: "Bob"), alice.using(store: "other.db"))
        try alice.json("genres", "add", "Polka")
        try alice.json("genres", "add", "Unused")
        try alice.record("--genre", "polka", "--comments", "two\nlines \"🎵\"")
        try bob.record(number: 1)
        try alice.record("--private", "--comments", "secret", number: 2)
        try bob.json("suggest", "1", "Beer Barrel")
        try alice.json("solve", "1", "1")
    }

    func rewriteManifest(_ old: String, _ new: String) throws {
        let text = String(decoding: try alice.bytes(of: "out/whistle-export.json"), as: UTF8.self)
        try #require(text.contains(old))
        try alice.folder.write(text.replacingOccurrences(of: old, with: new).utf8, to: "out/whistle-export.json")
    }

    @Test func anExportGivesTheSameBackAndNotifiesNobody() throws {
        try other.acting(as: "carol").json("subscribe", "unknown")
        #expect(try alice.run("export", "out").succeeded().errors.contains("`whistle backup FILE` holds everything"))
        #expect(try other.json("import", "out")["imported"].elements.count == 3)
        #expect(try other.contents() == alice.contents())
        #expect(try other.json("genres").text == alice.json("genres").text)
        #expect(try RawDatabase(other.store).count("notification") == 0)
        #expect(try alice.bytes(of: "out/audio/3-memo.wav") == alice.bytes(of: "memo.wav"))
    }

    @Test func aSecondExportMergesWithoutDoublesAndOverwritesNothing() throws {
        try alice.json("export", "first")
        try other.json("import", "first")
        try other.json("edit", "1", "--comments", "changed here")
        try other.json("solve", "1", "--reopen")
        try alice.json("suggest", "2", "Later guess")
        try bob.json("solve", "2", "2")
        try alice.record(number: 3)
        try alice.json("export", "second")
        #expect(try other.json("import", "second")["imported"].each("id").map(\.int) == [4])
        #expect(try other.json("import", "first", "second")["imported"].elements.isEmpty)
        #expect(try other.contents().dropLast() == alice.contents().dropLast())
        #expect(
            try other.json("show", "1").selecting(["comments", "solution"]).text
                == #"{"comments":"changed here","solution":null}"#)
    }

    @Test func anExportWarnsThatItHoldsOnesOwnPrivateWhistle() throws {
        let outcome = try alice.run("export", "own", "--json").succeeded()
        #expect(try outcome.json["private"].int == 1 && outcome.errors.contains("1 private whistle of yours"))
    }

    @Test func anExportHoldsNoPrivateWhistleOfSomeoneElse() throws {
        #expect(try bob.json("export", "out")["whistles"].int == 2)
        #expect(
            try bob.shell("ls out/audio; grep -c secret out/whistle-export.json").lines == [
                "1-beer-barrel.wav", "2-memo.wav", "0",
            ])
    }

    @Test func anImportDoesNotBetrayAPrivateWhistle() throws {
        #expect(
            try bob.json("import", "memo.wav")["imported"].elements.count == 1, "the bytes of alice's private whistle")
        try bob.json("export", "out")
        try alice.json("edit", "1", "--private")
        #expect(try bob.json("import", "out")["imported"].elements.count == 1, "as if it had been deleted")
        #expect(try bob.json("import", "out")["imported"].elements.isEmpty)
        #expect(try alice.json("show", "1")["private"].bool == true)
        try alice.json("export", "hers")
        try other.json("import", "hers")
        #expect(try other.contents() == alice.contents())
    }

    @Test func someoneElsesPrivateWhistleIsRestoredForThemAndReportedAlikeEachTime() throws {
        try alice.json("export", "out")
        let reports = try (0..<2).map { _ in
            try other.acting(as: "bob").json("import", "out")["skipped"].elements.last?.text
        }
        #expect(reports[0] == reports[1])
        #expect(try other.contents() == alice.contents())
    }

    @Test(arguments: ["../memo.wav", "audio/../../memo.wav", "ABSOLUTE", "link.wav", "up/memo.wav"])
    func aPathNeverLeadsOutOfTheFolder(path: String) throws {
        try alice.json("export", "out")
        try alice.shell("ln -s ../memo.wav out/link.wav; ln -s .. out/up").succeeded()
        try rewriteManifest("audio/3-memo.wav", path == "ABSOLUTE" ? alice.folder["memo.wav"] : path)
        let report = try other.run("import", "out", "--json").json
        #expect(report["failed"].each("reason").map(\.string) == ["its path leads outside the export's folder"])
        #expect(try other.list() == [2, 1])
    }

    @Test func damageInAnExportCostsOnlyWhatItTouches() throws {
        try alice.json("export", "out")
        try alice.shell("echo >> out/audio/2-memo.wav").succeeded()
        try rewriteManifest(#""private":true"#, #""private":"yes""#)
        let reasons = try other.run("import", "out", "--json").json["failed"].each("reason").map(\.text)
        #expect(reasons.count == 2 && reasons[0].contains("hash") && reasons[1].contains("true or false"))
        #expect(try other.list() == [1])
    }

    @Test func anExportOfANewerReleaseIsRefusedAndNoFolderIsWrittenOver() throws {
        try alice.json("export", "out")
        try alice.expectRefusal(["export", "out"], saying: "not an empty folder")
        try rewriteManifest(#""formatVersion":1"#, #""formatVersion":99"#)
        #expect(try other.run("import", "out").errors.contains("newer release"))
        #expect(!alice.has("other.db"))
    }

    @Test func aBackupTakenDuringWritesIsWholeAndHoldsEverything() throws {
        let writers = try (0..<8).map { try bob.start(["suggest", "1", "guess \($0)"]) }
        try bob.json("backup", "other.db")
        for writer in writers { try writer.finish().succeeded() }
        #expect(try other.json("check").text == #"{"ok":true,"problems":[],"recordings":3,"whistles":3}"#)
        #expect(try other.list("--search", "secret") == [3])
        try bob.expectRefusal(["backup", "other.db"], saying: "--force")
    }

    @Test func noImportOfAnExportPublishesAPrivateRecording() throws {
        try alice.json("record", "--from", alice.noise("large.wav", megabytes: 2))
        #expect(try alice.after("ulimit -f 1000").run("export", "half").code == 1 && alice.has("half/audio/3-memo.wav"))
        #expect(try other.run("import", "half").errors.contains("never finished"))
        try alice.json("export", "out")
        #expect(try other.run("import", "out", "--private").errors.contains("cannot all be made so"))
        #expect(!alice.has("other.db"))
        try alice.memo("out/extra.wav", number: 7)
        #expect(try other.json("import", "out")["skipped"].each("path").map(\.string) == ["out/extra.wav"])
    }

    @Test func aBackupIsAsClosedAsItsStoreAndNeverReplacedByAnEmptyOne() throws {
        #expect(
            try alice.shell("chmod 600 whistle.db; whistle backup other.db > /dev/null; stat -c %a other.db").lines == [
                "600"
            ])
        try alice.using(store: "typo.db").expectRefusal(["backup", "other.db", "--force"], saying: "no store at")
        try alice.expectRefusal(["export", ""], code: 64, saying: "empty")
        #expect(try other.list() == [3, 2, 1])
    }

    @Test(arguments: [("600", ["700", "600"]), ("660", ["700", "600"]), ("644", ["755", "644"])])
    func anExportIsNoMoreOpenThanItsStore(store: String, expected: [String]) throws {
        let script =
            "umask 022; chmod \(store) whistle.db; whistle export out > /dev/null; find out -printf '%m\\n' | sort -ru"
        #expect(try alice.shell(script).lines == expected)
    }

    @Test func aKilledBackupLeavesNothing() throws {
        try alice.shell("mkdir copies").succeeded()
        let writer = try RawDatabase(alice.store)
        try writer.execute("BEGIN EXCLUSIVE")
        let backup = "whistle backup copies/copy.db &"
        let hasBegun = "until ls -l /proc/$!/fd | grep -q /copies/; do kill -0 $! || exit 1; sleep 0.01; done"
        #expect(try alice.shell("\(backup) \(hasBegun); kill -9 $!; wait; ls -A copies").succeeded().output == "")
        try writer.execute("ROLLBACK")
    }

    @Test func whatAKilledBackupLeftOnANetworkDriveGoesWithTheNextAndALiveOneStays() throws {
        try alice.shell("for name in 0123456789ab ffffffffffff mine; do echo x > .whistle-$name.part; done").succeeded()
        try alice.shell("flock .whistle-ffffffffffff.part whistle backup other.db").succeeded()
        #expect(try alice.shell("ls -A | grep part").lines == [".whistle-ffffffffffff.part", ".whistle-mine.part"])
    }

    @Test func anExportThatHoldsWhatIsNoAudioLosesOnlyThat() throws {
        try alice.json("export", "out")
        let hash = "$(sha256sum < out/audio/2-memo.wav | cut -c -64)"
        try alice.shell("old=\(hash); echo words > out/audio/2-memo.wav; sed -i s/$old/\(hash)/ out/*.json").succeeded()
        #expect(
            try other.run("import", "out", "--json").json["failed"].each("reason").map(\.string) == ["it is not audio"])
        #expect(try other.list().count == 2)
    }

    @Test(arguments: [Int(Int32.max), Int.max]) func whateverVersionIsImportedCanRiseAndBeImportedAgain(version: Int)
        throws
    {
        try alice.json("export", "out")
        try rewriteManifest(#""version":2"#, #""version":\#(version)"#)
        try other.json("import", "out")
        try other.json("edit", "1", "--genre", "pop")
        try other.json("export", "again")
        #expect(try alice.using(store: "third.db").json("import", "again")["imported"].elements.count == 3)
    }

    @Test func aManifestIsReadInAnyLayoutAndRefusedPastItsLimits() throws {
        try alice.json("edit", "1", "--comments", #"]},{"whistles":[\"#)
        try alice.json("export", "out")
        let parsed = try JSONSerialization.jsonObject(with: Data(alice.bytes(of: "out/whistle-export.json")))
        let pretty = String(
            decoding: try JSONSerialization.data(withJSONObject: parsed, options: .prettyPrinted), as: UTF8.self)
        try alice.folder.write(("\u{FEFF}" + pretty.replacing("\n", with: "\r\n")).utf8, to: "out/whistle-export.json")
        try other.json("import", "out")
        #expect(try other.contents() == alice.contents())
        for (manifest, cause) in [
            (String(pretty.dropLast(400)), "mistake"), (String(repeating: "[", count: 9 << 20), "limit"),
        ] {
            try alice.folder.write(manifest.utf8, to: "out/whistle-export.json")
            #expect(try other.run("import", "out").errors.contains(cause))
        }
    }
}
