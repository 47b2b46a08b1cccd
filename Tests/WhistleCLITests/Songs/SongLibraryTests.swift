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

    @Test(.requires("ffmpeg")) func namesComeFromTheTagsOfEveryKindOfFile() throws {
        let endings = ["flac", "m4a", "mp3", "ogg", "opus", "wav"]
        let tags = ["title=Jóga", "artist=Björk", "album=Homogenic"].flatMap { ["-metadata", $0] }
        _ = try Programs.ffmpeg(["-i", app.memo("sound/a.wav")] + endings.flatMap { tags + [app.folder["x.\($0)"]] })
        try app.json(["songs", "add"] + endings.map { "x.\($0)" })
        let names = try app.json("songs", "list")["songs"].elements.map {
            $0.selecting(["title", "artist", "album"]).text
        }
        #expect(names == Array(repeating: #"{"album":"Homogenic","artist":"Björk","title":"Jóga"}"#, count: 6))
    }

    @Test(arguments: [
        ("99 Red Balloons", "99 Red Balloons\t\t"), ("07 Help", "Help\t\t"), ("12. Help", "Help\t\t"),
        ("03 - Abba - SOS", "SOS\tAbba\t"), ("Abba - Gold - 14 - SOS", "SOS\tAbba\tGold"), ("1979", "1979\t\t"),
        ("1-05 Help", "Help\t\t"),
    ])
    func withoutTagsTheyComeFromTheFilesName(name: String, names: String) throws {
        try app.json("songs", "add", app.memo(name + ".wav"))
        #expect(try app.run("songs", "list").output.hasPrefix("1\t\(names)\t/"))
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

    @Test func aRunWithNothingNewOpensNoFile() throws {
        try app.memo("music/a.wav")
        try app.shell("echo x > music/bad.mp3; echo x > music/cover.jpg; whistle songs add music")
        // Other bytes under the same size and date would show if they were read.
        try app.shell("cd music; cp -p a.wav ../a; head -c $(stat -c %s ../a) /dev/zero > a.wav; touch -r ../a a.wav")
        let watched = try app.finding([], scripts: ["ffmpeg": ": > \(app.folder["ran"])"])
        #expect(try counts(watched.run("songs", "update", "--json").json) == [0, 0, 1])
        #expect(try watched.run("songs", "add", "./music/", "--json").json["skipped"].elements.count == 1)
        #expect(!app.has("ran"))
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

    @Test func aRemovedSongStaysOutUntilItIsAddedAgain() throws {
        for (number, name) in ["a", "talk/b", "talkative"].enumerated() {
            try app.memo("music/\(name).wav", number: number)
        }
        try app.json("songs", "add", "music")
        try app.expectRefusal(["songs", "remove", "1", "9"], saying: "there is no song 9")
        try app.expectRefusal(["songs", "remove", "elsewhere"], saying: "no song was learnt from elsewhere")
        #expect(try app.json("songs", "remove", "1").text == #"{"removed":[1]}"#)
        #expect(try app.json("songs", "remove", "music/talk").text == #"{"removed":[2]}"#)
        #expect(try counts(app.json("songs", "update")) == [0, 0, 0] && titles() == ["talkative"])
        #expect(try counts(app.json("songs", "add", "music")) == [2, 0, 0])
        try app.shell("rm -r music")
        #expect(try app.json("songs", "remove", "music/")["removed"].elements.count == 3)
        #expect(try RawDatabase(app.store).count("song_map") == 0 && RawDatabase(app.store).count("song_folder") == 0)
    }

    @Test func theListIsSearchedAndPaged() throws {
        for name in ["Ann - Été", "Ann - Hiver", "Bo - Ete"] { try app.json("songs", "add", app.memo(name + ".wav")) }
        #expect(try titles("--search", "ete ann") == ["Été"])
        let next = try #require(app.json("songs", "list", "--limit", "2")["next"].string)
        #expect(try titles("--after", next) == ["Ete"])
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
