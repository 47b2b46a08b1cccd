import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

@Suite(.requires("ffmpeg")) struct MusicTests {
    private static let wav = AudioKind.all.filter { $0.description == "24-bit WAV" }
    private static let kinds = [AudioKind.mp3, .m4a, .flac, .vorbis, .opus] + wav

    private func clip(of music: Music) throws -> Clip {
        var samples: [Double] = []
        while let block = try music.read() { samples += block.map(Double.init) }
        return Clip(samples: samples, sampleRate: 12_000, channels: 2)
    }

    @Test(arguments: kinds) func `music comes with its tags, and each side on its side`(kind: AudioKind) throws {
        let sides = [Tones([440], noteLength: 0.5), Tones([660], noteLength: 0.5)]
        let frames = zip(sides[0].clip().samples, sides[1].clip().samples).flatMap { [$0, $1] }
        let tags = ["title": " Für Elise: 童年 ", "artist": "AC/DC", "album": "Odd"]
        let file = try File.holding(kind.bytes(of: Clip(samples: frames, sampleRate: 48_000, channels: 2), tags: tags))
        for tools in [AudioTools.installed] + (kind.needsFFmpeg ? [] : [.bare]) {
            let music = try tools.openMusic(file, sampleRate: 12_000)
            #expect([music.tags.title, music.tags.artist, music.tags.album] == ["Für Elise: 童年", "AC/DC", "Odd"])
            let sound = try clip(of: music)
            #expect([0, 1].flatMap { sound.channel($0).differences(from: sides[$0]) } == [])
            #expect(music.warning == nil)
        }
    }

    @Test(arguments: [AudioTools.installed, .bare]) func `tags from Windows keep their accents`(tools: AudioTools)
        throws
    {
        let title: [UInt8] = "Caf".utf8 + [0xE9, 0x92, 0x73]
        let mp3 = try tools.convert(Clip.tune.wav, to: .mp3) + "TAG".utf8 + title + repeatElement(0, count: 119)
        let list: [UInt8] = "LIST\u{14}\0\0\0INFOINAM\u{8}\0\0\0".utf8 + title + [0, 0]
        let wav = Clip.tune.wav + list
        for bytes in [mp3, wav.replacing(at: 4, littleEndian: UInt32(wav.count - 8))] {
            #expect(try tools.openMusic(File.holding(bytes), sampleRate: 12_000).tags.title == "Café’s")
        }
    }

    @Test(arguments: [AudioTools.installed, .bare]) func `mono music is heard on both sides`(tools: AudioTools) throws {
        let music = try tools.openMusic(File.holding(Clip.tune.wav), sampleRate: 12_000)
        let sound = try clip(of: music)
        #expect(music.tags == Tags())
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
            try AudioTools.installed.openMusic(File.holding(text.utf8), sampleRate: 12_000)
        }
        #expect(Music.isOtherFile(FilePath(name), failingWith: error) == isOther)
    }
}
