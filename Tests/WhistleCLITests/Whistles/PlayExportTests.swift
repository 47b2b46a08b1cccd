import AudioTestSupport
import ProgramTestSupport
import Testing
import WhistleModel

@Suite(.onBothStores) struct PlayExportTests {
    let app: Sandbox

    init() throws {
        app = try Sandbox()
        try Tones.standard.clip(sampleRate: 44_100, channels: 2).write(to: app.folder["tune.wav"])
        try app.json("record", "--from", "tune.wav")
    }

    @Test func aWAVComesOutSampleForSample() throws {
        try app.json("record", "--from", app.noise("noise.wav", megabytes: 0.1))
        #expect(
            try app.json("play-export", "2").selecting(["path", "format"]).text
                == #"{"format":"wav","path":"whistle-2.wav"}"#)
        #expect(try Clip(wavAt: app.folder["whistle-2.wav"]) == Clip(wavAt: app.folder["noise.wav"]))
        #expect(try app.clip(of: "1") == Clip(wavAt: app.folder["tune.wav"]))
    }

    @Test func theOriginalComesOutByteForByteFromManyChunks() throws {
        try app.json("record", "--from", app.noise("large", megabytes: 17.5))
        #expect(try app.run("play-export", "2", "--format", "original").output == "whistle-2.wav\n")
        #expect(try app.bytes(of: "whistle-2.wav") == app.bytes(of: "large"))
    }

    @Test(.requires("ffmpeg"), arguments: ["flac", "ogg", "opus", "mp3", "m4a"])
    func everyFormatKeepsPitchAndLength(format: String) throws {
        #expect(try app.json("play-export", "1", "-o", "out.\(format)")["format"].string == format)
        let clip = try Clip(decoding: app.folder["out.\(format)"])
        #expect(clip.channels == 2 && clip.trimmed.differences(from: .standard) == [])
    }

    @Test func aPartIsCutOut() throws {
        #expect(try app.json("play-export", "1", "--at", "0.4", "--seconds", "0.4")["duration"].double == 0.4)
        #expect(abs(try Clip(wavAt: app.folder["whistle-1.wav"]).pitch() - 1_175) < 10)
        try app.expectRefusal(["play-export", "1", "--at", "1:00", "-o", "late.wav"], saying: "past the end")
        #expect(!app.has("late.wav"))
    }

    @Test(.fileOnly) func nothingIsOverwrittenWithoutForceAndTheStoreNever() throws {
        try app.folder.write("precious".utf8, to: "whistle-1.wav")
        try app.expectRefusal(["play-export", "1"], saying: "--force")
        #expect(try app.bytes(of: "whistle-1.wav") == Array("precious".utf8))
        try app.json("play-export", "1", "--force")
        #expect(try Clip(wavAt: app.folder["whistle-1.wav"]).duration == 1.6)
        try app.shell("ln -s whistle.db link.wav").succeeded()
        try app.expectRefusal(["play-export", "1", "-o", "link.wav", "--force"], saying: "the store itself")
        try app.expectRefusal(["backup", "whistle.db", "--force"], saying: "the store itself")
    }

    @Test func contradictionsAreWrongUsage() throws {
        #expect(try app.run("play-export", "1", "-o", "-", "--json").code == 64)
        try app.expectRefusal(["play-export", "1", "--format", "mp4"], code: 64, saying: "Did you mean mp3?")
        try app.expectRefusal(["play-export", "1", "-o", "tune.txt"], code: 64, saying: "--format")
        try app.expectRefusal(
            ["play-export", "1", "--format", "original", "--at", "1"], code: 64, saying: "cannot be cut")
    }

    @Test func aFileThatCannotBePlayedIsStillWrittenAndReported() throws {
        let outcome = try app.finding([]).run("play-export", "1", "--play", "--json")
        #expect(
            try outcome.code == 1 && outcome.json["path"].string == "whistle-1.wav"
                && outcome.errors.contains("no player"))
    }
}
