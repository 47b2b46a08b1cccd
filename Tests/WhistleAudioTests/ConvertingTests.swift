import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

@Suite struct ConvertingTests {
    private static let sndfileFormats = AudioFormat.allCases.filter { $0 != .m4a }
    private static let shapes = [(7_000, 1), (44_100, 2), (96_001, 1), (11_025, 6), (8_000, 10)]
    private static let short = Tones([880, 1_319], noteLength: 0.2)

    private let tools = AudioTools.bare

    /// Every bit in use, and both ends of the scale.
    private func noise(_ depth: Clip.Depth) throws -> Clip {
        var generator = SeededGenerator(state: 5)
        let samples = [-1, 1] + (0..<20_000).map { _ in Double.random(in: -1...1, using: &generator) }
        return try Clip(wav: Clip(samples: samples, sampleRate: 22_050, channels: 2, depth: depth).wav)
    }

    @Test(arguments: Clip.Depth.allCases) func `a WAV comes out sample for sample`(depth: Clip.Depth) throws {
        let original = try noise(depth)
        let isSame = try tools.clip(of: original.wav) == original
        #expect(isSame)
    }

    @Test(arguments: [Clip.Depth.bits8, .bits16, .bits24]) func `FLAC loses nothing`(depth: Clip.Depth) throws {
        let original = try noise(depth)
        let isSame = try tools.clip(of: tools.convert(original.wav, to: .flac)) == original
        #expect(isSame)
    }

    @Test(arguments: sndfileFormats, shapes)
    func `pitch and length survive any rate and channels, without ffmpeg`(format: AudioFormat, shape: (Int, Int)) throws
    {
        let encoded = try tools.convert(Self.short.clip(sampleRate: shape.0, channels: shape.1).wav, to: format)
        #expect(try tools.inspect(encoded).fileEnding == format.rawValue)
        let clip = try tools.clip(of: encoded)
        #expect(clip.differences(from: Self.short, tolerance: 0.02) == [])
        #expect(abs(clip.duration - Self.short.duration) < 0.001)
    }

    @Test(.requires("ffmpeg"), arguments: shapes) func `M4A takes any rate and channels`(shape: (Int, Int)) throws {
        let encoded = try AudioTools.installed.convert(
            Self.short.clip(sampleRate: shape.0, channels: shape.1).wav, to: .m4a)
        #expect(try Clip(decoding: encoded).differences(from: Self.short) == [])
    }

    @Test(.requires("ffmpeg"), arguments: AudioFormat.allCases)
    func `another decoder hears the tune, at its rate, and finds none of its tags`(format: AudioFormat) throws {
        let tags = ["title": "Somebody's kitchen"]
        let memo = try AudioKind.m4a.bytes(of: Self.short.clip(sampleRate: 48_000, channels: 2), tags: tags)
        let encoded = try AudioTools.installed.convert(memo, to: format)
        let clip = try Clip(decoding: encoded)
        #expect(clip.differences(from: Self.short) == [])
        #expect((clip.sampleRate, clip.channels) == (48_000, 2))
        #expect(memo.contains("kitchen".utf8) && !encoded.contains("kitchen".utf8))
    }

    @Test(.requires("ffmpeg"), arguments: [AudioFormat.ogg, .opus])
    func `surround channels keep their places in Ogg`(format: AudioFormat) throws {
        let pitches = [400.0, 600, 800, 100, 1_000, 1_200]
        let waves = pitches.map { Tones([$0]).clip(sampleRate: 16_000).samples }
        let clip = Clip(
            samples: waves[0].indices.flatMap { frame in waves.map { $0[frame] } }, sampleRate: 16_000, channels: 6)
        let encoded = try tools.convert(clip.wav, to: format)
        for decoded in [try Clip(decoding: encoded), try tools.clip(of: encoded)] {
            #expect((0..<6).map { (decoded.channel($0).pitch() / 100).rounded() * 100 } == pitches)
        }
    }

    @Test func `M4A without ffmpeg names the package`() {
        #expect(throws: AudioError.needsFFmpeg("M4A")) { try tools.convert(Clip.tune.wav, to: .m4a) }
    }

    @Test func `browsers get MPEG-1 at a constant rate, without ffmpeg`() throws {
        let output = try File.scratch()
        try tools.convertForBrowsers(File.holding(Clip.tune.wav), into: output)
        let bytes = try output.contents
        #expect(bytes.starts(with: [0xFF, 0xFB]) && bytes.prefix(64).contains("Info".utf8))
        #expect(try tools.clip(of: bytes).differences(from: .standard, tolerance: 0.02) == [])
    }

    @Test func `a part is exact to the frame, and stops at the end`() throws {
        let original = try Clip(wav: Clip.tune.wav)
        let middle = try tools.clip(of: original.wav, part: AudioPart(start: 1, length: 0.25))
        #expect(middle.samples.elementsEqual(original.samples[16_000..<20_000]))
        #expect(try tools.clip(of: original.wav, part: AudioPart(start: 1.5, length: .infinity)).duration == 0.1)
    }

    @Test(arguments: [1.6, 1e300, .infinity]) func `a part past the end gives the true length`(start: Double) {
        #expect(throws: AudioError.partOutOfRange(duration: 1.6)) {
            try tools.clip(of: Clip.tune.wav, part: AudioPart(start: start))
        }
    }

    @Test(arguments: sndfileFormats) func `floats over full scale, or not numbers, spoil nothing`(format: AudioFormat)
        throws
    {
        var loud = Tones(Self.short.pitches, noteLength: 0.2, level: 4).clip(sampleRate: 16_000)
        loud.depth = .float
        (loud.samples[100], loud.samples[200]) = (.nan, .infinity)
        let clip = try tools.clip(of: tools.convert(loud.wav, to: format))
        #expect(clip.differences(from: Self.short) == [])
        // A sine's mean square is half its peak's; a clipped one's is nearly all.
        let power = clip.samples.reduce(0) { $0 + $1 * $1 } / Double(clip.samples.count)
        #expect(power / (clip.peak * clip.peak) < 0.55)
    }

    @Test(arguments: sndfileFormats) func `a synthesised tune is encoded block by block`(format: AudioFormat) throws {
        let samples = Clip.tune.samples.map(Float.init)
        var blocks = [samples[..<7], [], samples[7...]].makeIterator()
        let output = try File.scratch()
        let seconds = try tools.encode(sampleRate: 16_000, to: format, into: output) { blocks.next().map(Array.init) }
        #expect(seconds == 1.6)
        #expect(try tools.clip(of: output.contents).differences(from: .standard) == [])
    }

    @Test(arguments: sndfileFormats) func `a full disk is an error`(format: AudioFormat) throws {
        let error = #expect(throws: SystemError.self) {
            try tools.convert(File.holding(Clip.tune.wav), part: .whole, to: format, into: File(writing: "/dev/full"))
        }
        #expect(error?.isOutOfSpace == true)
    }

    @Test(.requires("ffmpeg")) func `a full disk is an error for ffmpeg too`() throws {
        let (input, output) = (try File.holding(Clip.tune.wav), try File(writing: "/dev/full"))
        let error = #expect(throws: SystemError.self) {
            try AudioTools.installed.convert(input, part: .whole, to: .m4a, into: output)
        }
        #expect(error?.isOutOfSpace == true)
    }
}
