import AudioTestSupport
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

@Suite(.onBothStores) struct TunesTests {
    let app: Sandbox

    init() throws {
        app = try Sandbox()
        try FileSystem.createFolder(FilePath(app.folder["books"]))
        try app.folder.write(
            "X:1\nT:Première\nL:1/4\nQ:1/4=120\nK:C\n|: A c :| z e2 |\n\nX:2\nT:untitled\nK:C\nCDEF\n".utf8,
            to: "books/Mine.abc")
    }

    @Test func tunesAreAddedOnceListedShownAndRemoved() throws {
        try app.memo("books/not a tune.wav")
        #expect(
            try app.json("tunes", "add", "books").text
                == #"{"added":2,"failed":[],"mended":0,"skipped":[{"path":"books/not a tune.wav","reason":"not a MIDI, ABC, MusicXML, UltraStar or RTTTL file"}],"warnings":[]}"#
        )
        #expect(
            try app.json("tunes", "add", "books/Mine.abc")["skipped"].each("reason").map(\.string) == [
                "2 tunes already stored"
            ])
        #expect(
            try app.json("tunes", "list", "--search", "PREMIERE").text
                == #"{"next":null,"tunes":[{"duration":3.5,"id":1,"source":"Mine.abc","title":"Première"}]}"#)
        let next = try #require(app.json("tunes", "list", "--limit", "1")["next"].string)
        #expect(try app.json("tunes", "list", "--after", next)["tunes"].each("title").map(\.string) == ["Mine"])
        #expect(
            try app.run("tunes", "show", "1").lines.dropFirst() == [
                "69\t0.0\t0.5", "72\t0.5\t0.5", "69\t1.0\t0.5", "72\t1.5\t0.5", "76\t2.5\t1.0",
            ])
        try app.expectRefusal(["tunes", "remove", "1", "9"], saying: "no tune 9")
        #expect(try app.json("tunes", "remove", "1").text == #"{"removed":[1]}"#)
        #expect(try RawDatabase(app.store).count("tune_index") == 1)
    }

    @Test func aBadTuneIsReportedWithFileAndLineAndTheRestIsKept() throws {
        try app.folder.write("X:1\nT:Good\nK:C\nCDEF\n\nX:2\nT:No notes\nK:C\n".utf8, to: "mixed.abc")
        let outcome = try app.run("tunes", "add", "mixed.abc")
        #expect(outcome.code == 1 && outcome.output == "1\n" && outcome.errors.contains("failed mixed.abc: line 6"))
    }

    @Test func aTuneIsWrittenAsMIDIThatReadsBackTheSame() throws {
        try app.json("tunes", "add", "books")
        #expect(
            try app.json("tunes", "play", "1", "-o", "out.mid").text
                == #"{"duration":3.5,"format":"midi","path":"out.mid"}"#)
        let other = app.using(store: "other.db")
        try other.json("tunes", "add", "out.mid")
        for key in ["title", "notes"] {
            #expect(try other.json("tunes", "show", "1")[key].text == app.json("tunes", "show", "1")[key].text)
        }
    }

    @Test func aTuneIsWhistledFromWhereItIsAsked() throws {
        try app.json("tunes", "add", "books")
        try app.json("tunes", "play", "1", "--at", "1.5", "-o", "part.wav")
        let clip = try Clip(wavAt: app.folder["part.wav"])
        #expect(abs(clip.duration - 2) < 0.3)
        #expect(abs(clip.pitch(from: 1.2, to: 1.8) / clip.pitch(from: 0.1, to: 0.4) - 1.26) < 0.04, "a major third up")
    }
}
