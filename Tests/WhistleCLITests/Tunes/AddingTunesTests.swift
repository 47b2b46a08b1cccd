import AudioTestSupport
import ProgramTestSupport
import Testing

struct AddingTunesTests {
    static let ringtone = "TenLetters:d=4,o=5,b=120:c,d,e,f,g"
    /// A karaoke song whose title is "Катя" in Windows-1251.
    static let cyrillic =
        Array("#TITLE:".utf8) + [0xCA, 0xE0, 0xF2, 0xFF] + Array("\n#BPM:100\n: 0 4 0 a\n: 4 4 2 b".utf8)

    let app: Sandbox

    init() throws { app = try Sandbox() }

    private func listed() throws -> [String] {
        try app.json("tunes", "list", "--all")["tunes"].elements.map { "\($0["id"].text) \($0["title"].string ?? "")" }
    }

    @Test func addingABookAgainFillsInTheLyricsOfItsTunes() throws {
        let book = try app.folder.write("X:1\nT:Song\nL:1/4\nQ:1/4=60\nK:C\nzCDE|F\nw: Hel-lo to you".utf8, to: "a.abc")
        try app.json("tunes", "add", book)
        try RawDatabase(app.store).execute("DELETE FROM tune_lyrics")
        #expect(try app.json("tunes", "show", "1")["lyrics"].isNull)
        #expect(try app.json("tunes", "add", book).selecting(["added", "mended"]).text == #"{"added":0,"mended":1}"#)
        #expect(try app.json("tunes", "show", "1")["lyrics"].text == #"[{"text":"Hello to you","time":1}]"#)
        #expect(try app.json("tunes", "add", book)["mended"].int == 0)
    }

    @Test func aWarningNamesTheOptionThatMendsATitleInPlace() throws {
        try app.folder.write(Self.cyrillic, to: "song.txt")
        let first = try app.run("tunes", "add", "song.txt", "--json").succeeded()
        #expect(first.errors.contains("song.txt") && first.errors.contains("--encoding"))
        #expect(try first.json["warnings"].each("kind").map(\.string) == ["encoding"])
        #expect(try listed() == ["1 \u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}"])

        let second = try app.json("tunes", "add", "./song.txt", "--encoding", "cp1251")
        #expect(second["added"].int == 0 && second["mended"].int == 1 && second["warnings"].elements.isEmpty)
        #expect(try listed() == ["1 Катя"])
        #expect(try app.json("tunes", "list", "--search", "катя")["tunes"].elements.count == 1)

        try app.json("tunes", "add", "song.txt")
        #expect(try listed() == ["1 Катя"], "a misread title replaces none")
    }

    @Test func oneMessageSpeaksForAllMisreadTitlesOfARun() throws {
        for name in ["a", "b", "c"] { try app.folder.write(Self.cyrillic, to: name + ".txt") }
        let outcome = try app.run("tunes", "add", "a.txt", "b.txt", "c.txt", "--json").succeeded()
        #expect(
            outcome.errors.split(separator: "\n").count == 1
                && outcome.errors.contains("a.txt and 2 other files are not valid UTF-8"))
    }

    @Test(arguments: [["one.abc", "two.abc"], ["two.abc", "one.abc"]]) func aTuneStaysUntilItsLastBookGoes(
        order: [String]
    ) throws {
        try app.folder.write("X:1\nT:Both\nK:C\nCDEF\n\nX:2\nT:Mine\nK:C\nGABc\n".utf8, to: "one.abc")
        try app.folder.write("X:1\nT:Both\nK:C\nCDEF\n".utf8, to: "two.abc")
        for name in order + order { try app.json("tunes", "add", name) }
        #expect(try app.json("tunes", "remove", "one.abc").text == #"{"removed":[2]}"#)
        #expect(
            try app.json("tunes", "list", "--search", "two.abc")["tunes"].each("source").map(\.string) == ["two.abc"])
        #expect(try app.json("tunes", "remove", "two.abc").text == #"{"removed":[1]}"#)
    }

    @Test func aBookTakesNeitherATuneNorItsTitleFromAnother() throws {
        try app.json("tunes", "add", "--starter")
        try app.shell("cp '\(Sandbox.checkout)/Sources/CSchema/starter.abc' copy.abc").succeeded()
        #expect(try app.json("tunes", "add", "copy.abc")["added"].int == 0)
        try app.shell("sed -i 's/T:Silent Night/T:Stille Nacht/' copy.abc").succeeded()
        #expect(try app.json("tunes", "add", "copy.abc")["mended"].int == 1)
        #expect(try app.json("tunes", "remove", "copy.abc").text == #"{"removed":[48]}"#)
        #expect(try listed().count == 47 && listed().contains("26 Silent Night"))
    }

    @Test func anUnknownEncodingIsAUsageError() throws {
        let outcome = try app.run("tunes", "add", "--starter", "--encoding", "klingon")
        #expect(outcome.code == 64 && outcome.errors.contains("klingon"))
    }

    @Test func tunesOfOneBookThatShareTheirNotesStayApart() throws {
        func write(_ titles: String...) throws {
            try app.folder.write(titles.map { "X:1\nT:\($0)\nK:C\nCDEF\n\n" }.joined().utf8, to: "book.abc")
            try app.json("tunes", "add", "book.abc")
        }
        try write("Anna", "Bob")
        try write("Anna", "Bob")
        try write("Anna", "Robert", "Cleo")
        #expect(try listed() == ["1 Anna", "2 Robert", "3 Cleo"])
    }

    @Test func aBookOfManyPortionsIsAddedWholeAndOnce() throws {
        let book = (1...5_000).map { "X:\($0)\nT:Tune of \($0) days\nK:C\nCDEF\n\n" }.joined()
        try app.folder.write(book.utf8, to: "book.abc")
        #expect(try app.json("tunes", "add", "book.abc")["added"].int == 5_000)
        #expect(
            try app.json("tunes", "add", "book.abc")["skipped"].each("reason").map(\.string) == [
                "5,000 tunes already stored"
            ])
    }

    @Test func aLargeFileOfAnotherKindIsSkippedInAFolderAndRefusedByName() throws {
        try app.shell("mkdir songs && truncate -s 60M songs/video.mp4").succeeded()
        #expect(try app.json("tunes", "add", "songs")["skipped"].elements.count == 1)
        let outcome = try app.run("tunes", "add", "songs/video.mp4")
        #expect(outcome.code == 1 && outcome.errors.contains("50 MB"))
    }

    @Test func tunesAreRemovedByTheFileOrFolderTheyCameFrom() throws {
        try app.shell("mkdir -p pop/old popular && ln -s pop link").succeeded()
        for name in ["pop/One", "pop/old/Two", "pop/old/Three", "popular/Four"] {
            try app.folder.write(Self.ringtone.utf8, to: name + ".txt")
        }
        try app.json("tunes", "add", "pop", "popular")
        try app.expectRefusal(["tunes", "remove", "pop", "pop/None.txt"], code: 64, saying: "pop/None.txt")
        try app.expectRefusal(["tunes", "remove", ""], code: 64, saying: "not an id")
        #expect(try app.json("tunes", "remove", "link/One.txt").text == #"{"removed":[1]}"#)
        #expect(app.has("pop/One.txt"))
        try app.shell("rm -r pop").succeeded()
        #expect(try app.json("tunes", "remove", "pop/").text == #"{"removed":[2,3]}"#)
        #expect(try listed() == ["4 Four"])
    }

    @Test func tunesOfRelease1SurviveANamesakeAndAreRemovedByTheirFilesName() throws {
        try app.shell("mkdir other; cp --no-preserve=mode '\(Sandbox.checkout)/Tests/Fixtures/version-1/whistle.db' .")
            .succeeded()
        let before = try app.json("tunes", "list", "--all")["tunes"].elements
        let old = try #require(before.first { !$0["source"].isNull })
        let name = try #require(old["source"].string)
        try app.folder.write("X:1\nT:\(old["title"].string ?? "")\nK:C\ncBAG\n".utf8, to: "other/" + name)
        #expect(try app.json("tunes", "add", "other")["added"].int == 1)
        #expect(try app.json("tunes", "remove", "other")["removed"].elements.count == 1)
        #expect(try app.json("tunes", "list", "--all")["tunes"].elements.map(\.text) == before.map(\.text))
        try app.expectRefusal(["tunes", "remove", "other"], saying: "no tune came from")
        #expect(
            try app.json("tunes", "remove", name)["removed"].elements.map(\.int)
                == before.filter { $0["source"].string == name }.map { $0["id"].int })
    }
}
