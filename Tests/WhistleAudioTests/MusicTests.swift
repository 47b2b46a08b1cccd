import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

@Suite(.requires("ffmpeg")) struct MusicTests {
    private static let wav = AudioKind.all.filter { $0.description == "24-bit WAV" }
    private static let kinds = [AudioKind.mp3, .m4a, .flac, .vorbis, .opus] + wav

    private func clip(of music: Music) throws -> Clip {
        let sound = try music.sound(sampleRate: 12_000)
        var samples: [Double] = []
        while let block = try sound.read() { samples += block.map(Double.init) }
        #expect(sound.warning == nil)
        return Clip(samples: samples, sampleRate: 12_000, channels: 2)
    }

    @Test(arguments: kinds) func `music comes with its tags, and each side on its side`(kind: AudioKind) throws {
        let sides = [Tones([440], noteLength: 0.5), Tones([660], noteLength: 0.5)]
        let frames = zip(sides[0].clip().samples, sides[1].clip().samples).flatMap { [$0, $1] }
        let tags = ["title": "Für Elise; a=b: 童年", "artist": "AC/DC", "album": "Odd"]
        let file = try File.holding(kind.bytes(of: Clip(samples: frames, sampleRate: 48_000, channels: 2), tags: tags))
        for tools in [AudioTools.installed] + (kind.needsFFmpeg ? [] : [.bare]) {
            let music = try tools.openMusic(file)
            let found = try #require(music.tags().groups.first)
            for (name, text) in tags { #expect(found[name.uppercased()]?.map(\.bytes) == [Array(text.utf8)]) }
            let sound = try clip(of: music)
            #expect([0, 1].flatMap { sound.channel($0).differences(from: sides[$0]) } == [])
        }
    }

    @Test(arguments: AudioKind.all.filter { !["avi", "flv", "ts"].contains($0.ending) })
    func `the hash of the sound outlasts new tags, and no change of the sound`(kind: AudioKind) throws {
        func hash(_ clip: Clip, _ tags: [String: String]) throws -> [UInt8] {
            try AudioTools.installed.openMusic(File.holding(kind.bytes(of: clip, tags: tags))).soundHash()
        }
        let plain = try hash(.tune, [:])
        #expect(try hash(.tune, ["title": "New", "comment": String(repeating: "long ", count: 2_000)]) == plain)
        #expect(try hash(Tones([880, 1_175, 988, 1_320]).clip(sampleRate: 16_000), [:]) != plain)
    }

    @Test(arguments: ["tta", "dts -strict -2", "eac3", "truehd -strict -2", "rm", "voc", "nut", "sox"])
    func `rarer kinds are read too`(format: String) throws {
        let folder = try TestFolder()
        defer { withExtendedLifetime(folder) {} }
        let input = try folder.write(Tones.standard.clip().wav, to: "in.wav")
        try Programs.ffmpeg(["-i", input, "-f"] + format.split(separator: " ").map(String.init) + [folder["out"]])
        let music = try AudioTools.installed.openMusic(File(reading: FilePath(folder["out"])))
        let sound = try clip(of: music)
        #expect(abs(sound.duration - 1.6) < 0.05 && abs(sound.channel(0).pitch(from: 0.1, to: 0.3) - 880) < 5)
        #expect(try music.tags().groups.allSatisfy { $0["TITLE"] == nil })
    }

    @Test(arguments: ["drms", "enca"]) func `a file with DRM is reported as that`(codec: String) throws {
        let bytes = try AudioKind.m4a.bytes(of: .tune)
        let locked = try bytes.replacing(at: bytes.offset(of: "mp4a"), with: codec.utf8)
        let error = #expect(throws: AudioError.self) { try AudioTools.installed.openMusic(File.holding(locked)) }
        #expect(error?.description.hasPrefix("it is protected by DRM") == true)
    }

    @Test(arguments: AudioKind.all.filter { ["mp3", "aac", "opus", "flac", "wv"].contains($0.ending) })
    func `stray bytes and tags after the sound are not damage`(kind: AudioKind) throws {
        let old = Array("TAG".utf8) + [UInt8](repeating: 32, count: 125)
        let lyrics = Array("LYRICSBEGININD0000210000021LYRICS200".utf8)
        for suffix in [[13, 10], [UInt8](repeating: 0x55, count: 3_000), old, lyrics + old] {
            let bytes = try kind.bytes(of: .tune) + suffix
            let summary = try AudioTools.installed.inspect(bytes)
            #expect(summary.warnings == [], "\(suffix.count)")
            let sound = try clip(of: AudioTools.installed.openMusic(File.holding(bytes)))
            #expect(sound.duration > 1.55, "\(suffix.count)")
        }
    }

    @Test(arguments: [("MP3", [0xFF, 0xF3]), ("MP3 of unknown length", [0xFF, 0xF3]), ("Vorbis", Array("OggS".utf8))])
    func `stray bytes between frames or pages cost no sound`(name: String, mark: [UInt8]) throws {
        let whole = try #require(AudioKind.all.first { $0.description == name }).bytes(of: .tune)
        var bytes = whole
        let starts = whole.ranges(of: mark).map(\.lowerBound).dropFirst(5)
        for start in starts.enumerated().filter({ $0.offset % 5 == 0 }).map(\.element).reversed() {
            bytes.insert(contentsOf: repeatElement(0x20, count: 71), at: start)
        }
        let (clean, strewn) = try (AudioTools.installed.inspect(whole), AudioTools.installed.inspect(bytes))
        #expect(bytes != whole && strewn.warnings == [] && strewn.duration == clean.duration)
        #expect(try clip(of: AudioTools.installed.openMusic(File.holding(bytes))).duration > 1.55)
    }

    @Test func `half a frame after a song has died away is not damage`() throws {
        let kind = try #require(AudioKind.all.first { $0.description == "MP3 of unknown length" })
        var faded = Clip.tune
        faded.samples += repeatElement(0, count: 8_000)
        #expect(try AudioTools.installed.inspect(kind.bytes(of: faded).dropLast(9)).warnings == [])
        #expect(try AudioTools.installed.inspect(kind.bytes(of: .tune).prefix(3_001)).warnings.count == 1)
    }

    @Test(arguments: [AudioTools.installed, .bare]) func `mono music is heard on both sides`(tools: AudioTools) throws {
        let music = try tools.openMusic(File.holding(Clip.tune.wav))
        let sound = try clip(of: music)
        #expect(sound.channel(0) == sound.channel(1))
        #expect(sound.differences(from: .standard) == [])
    }

    @Test(arguments: kinds) func `a part of music is found by seeking`(kind: AudioKind) throws {
        let tones = Tones([440, 550, 660, 880], noteLength: 1)
        let file = try File.holding(kind.bytes(of: tones.clip(sampleRate: 16_000)))
        let output = try File.scratch()
        try AudioTools.installed.convertMusicForBrowsers(file, part: AudioPart(start: 1, length: 2), into: output)
        let heard = try AudioTools.bare.clip(of: output.contents)
        #expect(heard.differences(from: Tones([550, 660], noteLength: 1)) == [])
    }

    @Test func `a part past the end names the true length`() throws {
        #expect(throws: AudioError.partOutOfRange(duration: 1.6)) {
            try AudioTools.installed.convertMusicForBrowsers(
                File.holding(Clip.tune.wav), part: AudioPart(start: 60), into: File.scratch())
        }
    }

    @Test(arguments: [("list.m3u", "a.mp3\n", true), (".nomedia", "", true), ("a.MP3", "<html>", false)])
    func `only what is named like music counts as bad music`(name: String, text: String, isOther: Bool) throws {
        let error = try #require(throws: AudioError.self) {
            try AudioTools.installed.openMusic(File.holding(text.utf8))
        }
        #expect(Music.isOtherFile(FilePath(name), failingWith: error) == isOther)
    }
}
