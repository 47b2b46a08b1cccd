import AudioTestSupport
import ProgramTestSupport
import Testing

struct SongLibraryTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    func titles(_ options: String...) throws -> [String] {
        try app.json(["songs", "list"] + options)["songs"].each("title").compactMap(\.string)
    }

    func counts(_ report: JSON) -> [Int] {
        [report["added"].int, report["updated"].int, report["failed"].elements.count]
    }

    @Test func aBadFileIsReportedCoversArePassedOverAndNoFileIsTouched() throws {
        try app.memo("music/good.wav")
        try app.shell("cd music; echo x > bad.mp3; echo good.wav > list.m3u; printf '\\xff\\xd8\\xff\\xe0' > cover.jpg")
        let snapshot = { try app.shell("stat -c '%n %s %y' music/*; cat music/* | cksum").output }
        let before = try snapshot()
        let outcome = try app.run("songs", "add", "music", "--json")
        #expect(try outcome.code == 1 && outcome.json.keys == ["added", "failed", "skipped", "updated"])
        #expect(try counts(outcome.json) == [1, 0, 1] && outcome.json["skipped"].elements.isEmpty)
        #expect(try outcome.json["failed"].elements.first?["path"].string?.hasSuffix("music/bad.mp3") == true)
        try app.json("songs", "remove", "music")
        #expect(try snapshot() == before)
    }

    /// The sandbox with an ffmpeg that runs `script` first whenever it is to decode.
    func decoding(after script: String) throws -> Sandbox {
        let ffmpeg = try #require(Programs.path(of: "ffmpeg"))
        let body = "real=\(ffmpeg); case $* in *pcm_f32le*) \(script);; esac; exec $real \"$@\""
        return try app.finding([], scripts: ["ffmpeg": body])
    }

    func watched() throws -> Sandbox { try decoding(after: ": > \(app.folder["heard"])") }

    func retag(_ old: String, as new: String, title: String) throws {
        let copy =
            "ffmpeg -v error -i '\(old)' -c copy -map_metadata -1 -metadata title='\(title)' 'tmp.\(new.suffix(3))'"
        try app.shell("\(copy) && rm '\(old)' && mv tmp.??? '\(new)'").succeeded()
    }

    @Test(.requires("strace")) func aRunWithNothingNewOpensNoFile() throws {
        try app.memo("music/a.wav")
        try app.shell("cd music; for f in bad.mp3 cover.jpg a.lrc a.cue; do echo x > $f; done; whistle songs add .")
        let calls = try app.shell("strace -f -e trace=openat -o calls whistle songs update; cat calls").output
        #expect(calls.contains(app.folder["music"]) && !calls.contains(app.folder["music/"]))
        #expect(try counts(app.run("songs", "update", "--json").json) == [0, 0, 1])
        #expect(try app.run("songs", "add", "./music/", "--json").json["skipped"].elements.count == 1)
    }

    @Test(.requires("ffmpeg"), arguments: ["mp3", "ogg", "m4a", "wav", "wma", "mka", "tta"])
    func aSongThatIsRetaggedAndRenamedKeepsItsIDAndIsNotHeardAgain(ending: String) throws {
        try app.memo("music/a.wav", number: 1)
        try Programs.ffmpeg(["-i", app.memo(), "-metadata", "title=Old", app.folder["music/b.\(ending)"]])
        try app.json("songs", "add", "music")
        try app.json("songs", "edit", "2", "--artist", "Mine")
        try retag("music/b.\(ending)", as: "music/0.\(ending)", title: "New name")
        let report = try watched().json("songs", "update")
        #expect(counts(report) == [0, 1, 0] && report["moved"].int == 1 && report["missing"].elements.isEmpty)
        #expect(try app.run("songs", "show", "2").output.hasPrefix("2\tNew name\tMine\t") && !app.has("heard"))
    }

    @Test(.requires("ffmpeg")) func aRetagThatKeepsSizeAndDateIsNoticed() throws {
        try app.memo("music/a.wav")
        try retag("music/a.wav", as: "music/a.wav", title: "Wrong")
        try app.json("songs", "add", "music")
        try app.shell("cp -p music/a.wav old; LC_ALL=C sed s/Wrong/Right/ old > music/a.wav; touch -r old music/a.wav")
        #expect(
            try counts(watched().json("songs", "update")) == [0, 1, 0] && titles() == ["Right"] && !app.has("heard"))
    }

    @Test func filesThatSwapNamesKeepTheirSongs() throws {
        for (number, name) in ["a", "b", "c"].enumerated() { try app.memo("music/\(name).wav", number: number) }
        try app.shell("whistle songs add music; cd music; mv a.wav x; mv b.wav a.wav; mv x b.wav; mv c.wav d.wav")
        try app.memo("music/c.wav", number: 9)
        #expect(try app.json("songs", "update")["moved"].int == 3 && titles() == ["b", "a", "d", "c"])
    }

    @Test(.requires("ffmpeg")) func aSongOfAnOlderMethodIsHeardAgainAndKeepsItsIDAndCorrections() throws {
        try app.json("songs", "add", app.memo())
        try app.json("songs", "edit", "1", "--title", "Mine")
        try RawDatabase(app.store).execute("UPDATE song SET method = 0")
        #expect(try counts(watched().json("songs", "update")) == [0, 1, 0] && app.has("heard"))
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0] && titles() == ["Mine"])
    }

    @Test(.requires("ffmpeg")) func aSongKnownByAllItsBytesKeepsItsIDThroughNewTagsAndANewName() throws {
        for (number, name) in ["a", "b"].enumerated() { try app.song(number, at: "music/\(name).wav") }
        try app.json("songs", "add", "music")
        try RawDatabase(app.store).execute(
            "UPDATE song SET reading = 0, method = 1, sha256 = randomblob(32), duration = (SELECT duration FROM song WHERE id = 2)"
        )
        try retag("music/b.wav", as: "music/z.wav", title: "New name")
        try app.shell("rm music/a.wav")
        let report = try app.json("songs", "update")
        #expect(counts(report) == [0, 1, 0] && report["moved"].int == 1 && report["missing"].elements.count == 1)
        #expect(try titles() == ["a", "New name"])
    }

    @Test(.requires("ffmpeg")) func aFileWithDRMIsReportedAsThat() throws {
        try Programs.ffmpeg(["-i", app.memo(), app.folder["open.m4a"]])
        let outcome = try app.shell("LC_ALL=C sed s/mp4a/drms/ open.m4a > bought.m4p; whistle songs add bought.m4p")
        #expect(outcome.code == 1 && outcome.errors.contains("protected by DRM"))
    }

    @Test func theSongsRemovalsAndFoldersOfRelease2CarryOver() throws {
        for (number, name) in ["Ann - New", "gone"].enumerated() { try app.memo("music/\(name).wav", number: number) }
        try app.shell("touch -d @1000 music/*; echo words > 'music/Ann - New.lrc'")
        try app.shell("cp '\(Sandbox.checkout)/Tests/Fixtures/version-2/whistle.db' .").succeeded()
        let hash = try app.shell("sha256sum < 'music/Ann - New.wav'").output.prefix(64)
        let (size, music) = (try app.bytes(of: "music/gone.wav").count, app.folder["music"])
        try RawDatabase(app.store).execute(
            """
            UPDATE song SET path = CAST('\(music)/old.wav' AS BLOB), size = \(size), sha256 = x'\(hash)';
            UPDATE song_folder SET path = CAST('\(music)' AS BLOB);
            INSERT INTO omitted_file VALUES (CAST('\(music)/removed.wav' AS BLOB), \(size), 1000, 1, NULL),
                (CAST('\(music)/Ann - New.lrc' AS BLOB), 6, 1000, 0, 'it is not audio');
            """)
        #expect(try titles() == ["Joy"] && counts(app.json("songs", "update")) == [0, 1, 0])
        let song = try app.json("songs", "show", "1")
        #expect(try song["artist"].string == "Ann" && song["hasLyrics"].bool == true && titles() == ["New"])
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0])
    }

    @Test(
        .requires("ffmpeg"),
        arguments: [
            "kill -9 $$", "exit 127", #"$real "$@" | head -c 9000; kill -9 $$"#,
            #"$real "$@" | head -c 9000; exit 255"#,
            #"$real "$@" | head -c 9000; echo '[error] file:/dev/stdin: Input/output error' >&2; exit"#,
        ])
    func aDecoderThatIsKilledOrCannotReadLeavesNoVerdict(script: String) throws {
        try app.memo("music/a.wav")
        let outcome = try decoding(after: script).run("songs", "add", "music")
        #expect(try outcome.code == 1 && outcome.errors.contains("ffmpeg did not finish") && titles() == [])
        #expect(try counts(app.json("songs", "update")) == [1, 0, 0])
    }

    @Test func pruningForgetsMissingSongsButNotThoseOfAFolderThatIsAway() throws {
        for (number, name) in ["music/a", "music/album/b", "drive/c", "mount/d"].enumerated() {
            try app.memo("\(name).wav", number: number)
        }
        try app.shell("whistle songs add music drive mount; rm -r music/album drive mount/*").succeeded()
        try app.expectRefusal(["songs", "update", "--prune"], code: 64, saying: "--yes")
        let terminal = try PseudoTerminal(app, ["songs", "update", "--prune"], columns: 200)
        try terminal.answer("Forget 1 missing song?", with: "n")
        #expect(try terminal.finish() != 0 && terminal.screen.contains("album/b.wav") && titles().count == 4)
        #expect(try app.json("songs", "update", "--prune", "--yes")["pruned"].text == "[2]")
        #expect(try titles() == ["a", "c", "d"])
    }

    @Test func whatIsExcludedStaysOutAndWhatWasLearntOfItCanBePruned() throws {
        for (number, name) in ["a", "Podcasts/b", "x/Live/c", "x/d (demo)", "x/e"].enumerated() {
            try app.memo("music/\(name).wav", number: number)
        }
        try app.json("songs", "add", "music", "--exclude", "podcasts/", "--exclude", "x/Live", "--exclude", "*demo*")
        try app.memo("music/x/Podcasts/f.wav", number: 7)
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0] && titles() == ["a", "e"])
        try app.json("songs", "add", "music/Podcasts/b.wav")
        try app.shell(": > music/x/.nomedia")
        #expect(try app.json("songs", "update", "--prune", "--yes")["pruned"].text == "[2]" && titles() == ["a", "b"])
        #expect(try counts(app.shell("rm music/x/.nomedia; whistle songs add music --exclude '' --json").json)[0] == 4)
    }

    @Test(arguments: [
        (
            "list.m3u",
            #"\xef\xbb\xbf#EXTM3U\r\n#EXTINF:1,A\r\nsub\\\xc3\xa9 a.wav\r\n\r\n./b.wav\r\nhttp://radio.invalid/\r\n"#
        ),
        ("list.M3U", #"sub/\xe9 a.wav\nfile://HERE/b.wav"#),
        ("list.pls", #"[playlist]\nFile1=sub/\xc3\xa9 a.wav\nTitle1=A\nFile2=HERE/b.wav\n"#),
        ("list.xspf", "<location>sub/%C3%A9%20a.wav</location><location>file://HERE/b.wav</location>"),
        ("list.wpl", #"<media src="sub\\\xc3\xa9 a.wav"/><media src="b.wav"/>"#),
    ])
    func aPlaylistThatIsNamedGivesItsFiles(name: String, text: String) throws {
        for (number, name) in ["sub/é a", "b", "c"].enumerated() { try app.memo("music/\(name).wav", number: number) }
        try app.shell("printf %b '\(text.replacing("HERE", with: app.folder["music"]))' > music/\(name)")
        #expect(try counts(app.json("songs", "add", "music/\(name)")) == [2, 0, 0] && titles() == ["é a", "b"])
        try app.json("songs", "add", "music")
        #expect(try app.shell("echo x > music/notes; whistle songs add music/notes").code == 1)
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0])
    }

    @Test func anUpdateLearnsWhatIsNewOrChangedFollowsWhatMovedAndKeepsWhatIsMissing() throws {
        for (number, name) in ["changed", "gone", "moved"].enumerated() {
            try app.memo("music/\(name).wav", number: number)
        }
        try app.json("songs", "add", "music")
        try app.memo("music/changed.wav", number: 7)
        try app.memo("music/new.wav", number: 8)
        try app.shell("cd music; rm gone.wav; mkdir deep; mv moved.wav deep/renamed.wav")
        let report = try app.json("songs", "update")
        #expect(counts(report) == [1, 2, 0] && report["moved"].int == 1)
        #expect(report["missing"].each("path").map { $0.string?.hasSuffix("/gone.wav") } == [true])
        #expect(try titles() == ["changed", "gone", "renamed", "new"] && app.json("check")["ok"].bool == true)
    }

    @Test func aFolderThatMovedIsFollowedAndACopyIsASongOfItsOwn() throws {
        try app.memo("old/a.wav")
        try app.json("songs", "add", "old")
        try app.shell("mv old new; cp new/a.wav new/b.wav")
        #expect(try counts(app.json("songs", "add", "new")) == [1, 1, 0] && titles().sorted() == ["a", "b"])
    }

    @Test(.requires("ffmpeg")) func whatWasRemovedStaysOutUntilItIsNamed() throws {
        for (number, name) in ["a", "talk/b", "talkative"].enumerated() {
            try app.memo("music/\(name).wav", number: number)
        }
        try app.json("songs", "add", "music")
        try app.expectRefusal(["songs", "remove", "1", "9"], saying: "there is no song 9")
        try app.expectRefusal(["songs", "remove", "elsewhere"], saying: "no song was learnt from elsewhere")
        #expect(try app.json("songs", "remove", "1").text == #"{"removed":[1]}"#)
        #expect(try app.json("songs", "remove", "music/talk").text == #"{"removed":[2]}"#)
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0] && titles() == ["talkative"])
        try app.memo("music/talk/new.wav", number: 5)
        try retag("music/a.wav", as: "music/z.wav", title: "Retagged")
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0])
        try app.shell("touch music/z.wav; mv music/talk music/chat; whistle songs update")
        #expect(try counts(app.json("songs", "add", "music")) == [0, 0, 0] && titles() == ["talkative"])
        #expect(try counts(app.json("songs", "add", "music/chat", "music/z.wav")) == [3, 0, 0])
        try app.shell("rm -r music")
        #expect(try app.json("songs", "remove", "music/")["removed"].elements.count == 4)
        #expect(try RawDatabase(app.store).count("song_map") == 0 && RawDatabase(app.store).count("song_folder") == 0)
    }

    @Test func theListIsSearchedAndPaged() throws {
        for name in ["Ann - Été", "Ann - Hiver", "Bo - Ete"] { try app.json("songs", "add", app.memo(name + ".wav")) }
        #expect(try titles("--search", "ete ann") == ["Été"])
        let next = try #require(app.json("songs", "list", "--limit", "2")["next"].string)
        #expect(try titles("--after", next) == ["Ete"])
    }

    @Test func correctionsOutlastUpdatesAndTheListIsFilteredByThem() throws {
        for (number, name) in ["Björk - a", "Bo - Bjork", "c"].enumerated() {
            try app.memo("music/\(name).wav", number: number)
        }
        try app.json("songs", "add", "music")
        try app.json("songs", "edit", "1", "--year", "1984", "--title", "It's; --")
        #expect(try app.json("songs", "edit", "2", "--year", "1990", "--artist", "")["artist"].isNull)
        try app.memo("music/Björk - a.wav", number: 7)
        try app.json("songs", "update")
        #expect(try app.json("songs", "show", "1")["edited"].text == #"["title","year"]"#)
        #expect(try titles("--artist", "BJORK") == ["It's; --"] && titles("--year", "1990") == ["Bjork"])
        #expect(try titles("--year", "1980-1990").count == 2 && titles("--year", "1990", "--artist", "bjork") == [])
        try app.expectRefusal(["songs", "list", "--year", "1990-1980"], code: 64, saying: "1980-1989")
        try app.expectRefusal(["songs", "edit", "1", "--year", "84"], code: 64, saying: "four digits")
        try app.expectRefusal(["songs", "edit", "1", "--title", " "], code: 64, saying: "title is empty")
        try app.expectRefusal(["songs", "edit", "1"], code: 64, saying: "nothing to change")
        try app.expectRefusal(["songs", "show", "9"], saying: "there is no song 9")
    }

    @Test(.requires("ffmpeg")) func aKillKeepsWhatWasLearntAndOthersCanWriteMeanwhile() throws {
        try app.memo("music/a.wav")
        try app.song(0, at: "music/b.wav")
        let ffmpeg = try #require(Programs.path(of: "ffmpeg"))
        // It waits on the larger file for as long as the program that started it lives.
        let script =
            "[ $(stat -Lc %s /dev/stdin) -gt 99999 ] && while kill -0 $PPID; do sleep 0.1; done; exec \(ffmpeg) \"$@\""
        let learning = try app.finding(["stat", "sleep"], scripts: ["ffmpeg": script]).start(["songs", "add", "music"])
        try waitUntil("the first song is stored") { try titles() == ["a"] }
        try app.record()
        #expect(learning.isRunning)
        learning.process.kill()
        _ = try learning.finish()
        #expect(try counts(app.json("songs", "update")) == [1, 0, 0] && titles() == ["a", "b"])
    }
}
