import AudioTestSupport
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

@Suite(.onBothStores) struct RecordFromFileTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    @Test func aFileBecomesAWhistleThatIsInTheVeryNextList() throws {
        try Tones.standard.clip(sampleRate: 22_050, channels: 2).write(to: app.folder["tune.wav"])
        try app.shell("touch -d 2024-03-09T23:30:00Z tune.wav").succeeded()
        let whistle = try app.json("record", "--from", "tune.wav", "--genre", "r&b", "--comments", "  from a film \n")
        #expect(
            whistle.selecting(whistle.keys.filter { $0 != "uid" && $0 != "created" }).text == """
                {"author":"alice","channels":2,"comments":"from a film","duration":1.6,"genre":"RnB","id":1,\
                "private":false,"recorded":"2024-03-09T23:30:00Z","sampleRate":22050,"solution":null,\
                "source":"tune.wav","suggestionCount":0,"version":1}
                """)
        #expect(try app.json("list", "--genre", "RNB").text == #"{"next":null,"whistles":[\#(whistle.text)]}"#)
        #expect(try app.list("--genre", "jazz").isEmpty)
    }

    @Test func theSameBytesMakeANewWhistleAndAreStoredOnce() throws {
        try app.memo()
        #expect(try app.run("record", "--from", "memo.wav").output == "1\n")
        #expect(try app.shell("cat memo.wav | whistle record --from -").output == "2\n")
        #expect(try app.json("show", "2")["source"].isNull)
        #expect(try RawDatabase(app.store).count("audio") == 1)
    }

    @Test(.fileOnly, .requires("ffmpeg")) func withoutFFmpegAMemoNamesThePackage() throws {
        try app.folder.write(AudioKind.m4a.bytes(of: Tones.standard.clip()), to: "memo.m4a")
        try app.finding([]).expectRefusal(["record", "--from", "memo.m4a"], saying: "apt install ffmpeg")
        #expect(abs(try app.json("record", "--from", "memo.m4a")["duration"].double - 1.6) < 0.1)
    }

    @Test(.fileOnly) func badInputGetsItsCauseAndCreatesNoStore() throws {
        try app.memo()
        try app.folder.write([], to: "empty.wav")
        try app.folder.write("just some words".utf8, to: "notes.wav")
        try app.expectRefusal(["record", "--from", "missing.wav"], saying: "missing.wav: No such file")
        try app.expectRefusal(["record", "--from", "empty.wav"], saying: "empty.wav: it is empty")
        try app.expectRefusal(["record", "--from", "notes.wav"], saying: "notes.wav: it is not audio")
        try app.expectRefusal(["record", "--from", "."], saying: "is a folder")
        try app.expectRefusal(["record", "--from", "memo.wav", "--genre", "jaz"], saying: "Did you mean Jazz?")
        let long = String(repeating: "é", count: 10_001)
        try app.expectRefusal(["record", "--from", "memo.wav", "--comments", long], code: 64, saying: "10,000")
        try app.finding([]).expectRefusal(["record", "--seconds", "1"], saying: "record --from")
        try app.expectRefusal(["suggest", "7", "Take Five"], saying: "no whistle 7")
        try app.expectRefusal(["delete", "7", "--yes"], saying: "no whistle 7")
        #expect(!app.has("whistle.db"))
    }

    @Test func aRecordingPastALimitIsRefusedByName() throws {
        #expect(try app.shell("whistle record --from - < /dev/zero").errors.contains("500 MB"))
        try app.memo("huge.wav")
        try app.shell("truncate -s 600M huge.wav").succeeded()
        try app.expectRefusal(["record", "--from", "huge.wav"], saying: "limit of")
        try Clip(samples: Array(repeating: 0.1, count: 1_000), sampleRate: 1_000).write(to: app.folder["long.wav"])
        // A length that was never filled in, and two hours and a minute of samples.
        try app.shell("printf '\\0\\0\\0\\0' | dd of=long.wav bs=1 seek=40 conv=notrunc; truncate -s 14520044 long.wav")
            .succeeded()
        try app.expectRefusal(["record", "--from", "long.wav"], saying: "2 hours")
        #expect(app.served != nil || !app.has("whistle.db"))
    }

    @Test(.fileOnly) func soundFromAPipeIsKeptInAFileWhenTheStoreCannotBeWritten() throws {
        try app.memo()
        let outcome = try app.shell("cat memo.wav | whistle record --from - --store /dev/null/whistle.db")
        let path = try #require(outcome.errors.split(whereSeparator: \.isWhitespace).last)
        #expect(outcome.code == 1)
        #expect(try app.bytes(of: String(path)) == app.bytes(of: "memo.wav"))
    }

    @Test func controlCOnAPipeSavesWhatHasArrived() throws {
        let (pipe, sound) = (try File.pipe(), Tones([880], noteLength: 2).clip())
        let recording = try app.start(["record", "--from", "-"], input: pipe.reading)
        // More than a pipe holds, so this returns only once the program is reading.
        try pipe.writing.write(sound.wav)
        recording.process.interrupt()
        #expect(try recording.finish().succeeded().errors.contains("interrupted"))
        #expect(try app.clip(of: "1").duration == 2)
        withExtendedLifetime(pipe) {}
    }
}
