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

    @Test func aWarningNamesTheOptionThatMendsATitleInPlace() throws {
        try app.folder.write(Self.cyrillic, to: "song.txt")
        let first = try app.run("tunes", "add", "song.txt", "--json").succeeded()
        #expect(first.errors.contains("song.txt") && first.errors.contains("--encoding"))
        #expect(try first.json["warnings"].each("kind").map(\.string) == ["encoding"])
        #expect(try listed() == ["1 Êàòÿ"])

        let second = try app.json("tunes", "add", "./song.txt", "--encoding", "cp1251")
        #expect(second["added"].int == 0 && second["mended"].int == 1 && second["warnings"].elements.isEmpty)
        #expect(try listed() == ["1 Катя"])
        #expect(try app.json("tunes", "list", "--search", "катя")["tunes"].elements.count == 1)

        try app.json("tunes", "add", "song.txt")
        #expect(try listed() == ["1 Катя"], "a title in an assumed charset replaces none")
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

    @Test func aTuneAsRelease1ReadItIsMendedAndAnotherOfThatNameIsNot() throws {
        try app.shell("mkdir a b").succeeded()
        try app.folder.write("X:1\nT:Elec. Piano\nL:1/4\nK:C\nCDEF|GABc|\n".utf8, to: "a/tune.abc")
        try app.folder.write("X:1\nT:Jumping\nK:C\nGFED|CDEC|EG|\n".utf8, to: "a/jump.abc")
        try app.json("tunes", "add", "a/tune.abc", "a/jump.abc")
        try RawDatabase(app.store).execute("DELETE FROM tune_origin")

        try app.folder.write("X:1\nT:Other\nK:C\ncBAG|FEDC|\n".utf8, to: "b/tune.abc")
        try app.json("tunes", "add", "b")
        try app.folder.write("X:1\nT:Scale\nL:1/4\nK:C\nCDEF|GABc|\n".utf8, to: "a/tune.abc")
        try app.folder.write("X:1\nT:Jumping\nK:C\nGFED|CDEC|EG!D.C.!|\n".utf8, to: "a/jump.abc")
        #expect(try app.json("tunes", "add", "a")["mended"].int == 2)
        #expect(try listed() == ["1 Scale", "2 Jumping", "3 Other"])
        #expect(try app.json("tunes", "show", "2")["notes"].elements.count == 20)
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

    @Test func tunesOfRelease1AreRemovedOnlyByAFileThatHoldsThemOrByItsBareName() throws {
        try app.shell("mkdir mine other").succeeded()
        try app.folder.write("X:1\nT:One\nK:C\nCDEF\n\nX:2\nT:Two\nK:C\nGABc\n".utf8, to: "mine/book.abc")
        try app.folder.write("X:1\nT:One\nK:C\ncBAG\n".utf8, to: "other/book.abc")
        try app.json("tunes", "add", "mine", "other")
        try RawDatabase(app.store).execute("DELETE FROM tune_origin")
        #expect(try app.json("tunes", "remove", "mine").text == #"{"removed":[1,2]}"#)
        try app.expectRefusal(["tunes", "remove", "mine"], saying: "no tune came from")
        try app.expectRefusal(["tunes", "remove", "gone/book.abc"], code: 64, saying: "neither an id nor a file")
        #expect(try app.json("tunes", "remove", "book.abc").text == #"{"removed":[3]}"#)
    }
}
