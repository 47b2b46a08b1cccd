import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

@Suite(.requires("ffmpeg")) struct KindsTests {
    /// One file of each kind, made once.
    private static let files = Dictionary(
        uniqueKeysWithValues: AudioKind.all.map { kind in (kind.description, Result { try kind.bytes(of: .tune) }) })

    private func file(_ kind: AudioKind) throws -> [UInt8] { try #require(Self.files[kind.description]).get() }

    @Test(arguments: AudioKind.all) func `every kind is read whole, by content, without a warning`(kind: AudioKind)
        throws
    {
        let tools: AudioTools = kind.needsFFmpeg ? .installed : .bare
        let summary = try tools.inspect(file(kind))
        #expect(summary.fileEnding == kind.ending)
        #expect(summary.warnings == [])
        #expect(summary.recorded == nil)
        let clip = try tools.clip(of: file(kind))
        #expect(clip.differences(from: .standard) == [])
        #expect(clip.duration == summary.duration)
    }

    @Test(arguments: AudioKind.all.filter(\.needsFFmpeg))
    func `without ffmpeg, the kinds that need it name the package`(kind: AudioKind) throws {
        let error = #expect(throws: AudioError.self) { try AudioTools.bare.inspect(file(kind)) }
        #expect(error?.description.contains("apt install ffmpeg") == true)
    }

    @Test(arguments: AudioKind.all) func `a cut or damaged file is never shortened in silence`(kind: AudioKind) throws {
        let whole = try file(kind)
        var generator = SeededGenerator(state: 1)
        var cases = [31, 83].map { ("cut at \($0)%", Array(whole.prefix(whole.count * $0 / 100))) }
        cases.append(("noise", whole.replacing(at: whole.count * 2 / 5, with: generator.bytes(whole.count / 4))))
        for (harm, bytes) in cases {
            do {
                let summary = try (kind.needsFFmpeg ? AudioTools.installed : .bare).inspect(bytes)
                #expect(!summary.warnings.isEmpty || summary.duration >= Tones.standard.duration - 0.01, "\(harm)")
            } catch AudioError.damaged(let cause) {
                #expect(!cause.isEmpty)
            }
        }
    }

    @Test(arguments: AudioKind.all) func `no header, however mangled, causes a trap`(kind: AudioKind) throws {
        let whole = Array(try file(kind).prefix(3_000))
        var generator = SeededGenerator(state: 2)
        for round in 0..<12 {
            let offset = Int.random(in: 4..<120, using: &generator)
            let bytes = whole.replacing(at: offset, with: round % 2 == 0 ? generator.bytes(4) : [255, 255, 255, 255])
            do {
                #expect(try AudioTools.bare.inspect(bytes).duration > 0)
            } catch let error as AudioError {
                #expect(!error.description.isEmpty)
            }
        }
    }

    @Test(arguments: [AudioKind.mp3, .opus, .vorbis])
    func `joined files are read to the end, even where rate and channels change`(kind: AudioKind) throws {
        let second = try kind.bytes(of: Tones([660, 784]).clip(sampleRate: 48_000, channels: 2))
        let joined = try file(kind) + second
        #expect(try AudioTools.bare.inspect(joined).warnings == [])
        #expect(
            try AudioTools.bare.clip(of: joined).differences(from: Tones(Tones.standard.pitches + [660, 784])) == [])
    }

    @Test func `an MP3 cut between two frames is found out by its own count`() throws {
        let whole = try file(.mp3)
        let boundary = try #require(whole.ranges(of: [0xFF, 0xF3]).dropFirst(20).first).lowerBound
        #expect(try AudioTools.bare.inspect(whole[..<boundary]).warnings.first?.contains("cut short") == true)
    }

    @Test(arguments: [AudioKind.mp3, .flac, .vorbis]) func `a tag after the sound is not damage`(kind: AudioKind) throws
    {
        let summary = try AudioTools.bare.inspect(file(kind) + Array("TAG".utf8) + repeatElement(32, count: 125))
        #expect(summary.warnings == [])
        #expect(summary.duration == Tones.standard.duration)
    }

    @Test func `a voice note whose last page is not marked is not damaged`() throws {
        let whole = try AudioKind.opus.bytes(of: .tune)
        let lastPage = try #require(whole.ranges(of: Array("OggS".utf8)).last).lowerBound
        #expect(try AudioTools.bare.inspect(whole[..<lastPage]).warnings == [])
    }

    @Test func `a FLAC that does not know its length is counted`() throws {
        let summary = try AudioTools.bare.inspect(file(.flac).replacing(at: 22, with: [0, 0, 0, 0]))
        #expect(summary.duration == Tones.standard.duration)
        #expect(summary.warnings == [])
    }

    @Test func `the pauses of an AMR recording keep their length`() throws {
        let (speech, pause): ([UInt8], [UInt8]) = ([0x3C] + repeatElement(0x55, count: 31), [0x7C])
        let frames = [speech, pause, speech, pause].flatMap { repeatElement($0, count: 25).joined() }
        let summary = try AudioTools.installed.inspect(Array("#!AMR\n".utf8) + frames)
        #expect(abs(summary.duration - 2) < 0.01)
        #expect(summary.warnings == [])
        #expect(try !AudioTools.installed.inspect(Array("#!AMR\n".utf8) + frames.prefix(700)).warnings.isEmpty)
    }

    @Test func `a 3GP with five AMR frames to a packet is read whole`() throws {
        let folder = try TestFolder()
        let speech: [UInt8] = [0x3C] + repeatElement(0x55, count: 31)
        let bare = try folder.write(Array("#!AMR\n".utf8) + repeatElement(speech, count: 50).joined(), to: "bare.amr")
        try Programs.ffmpeg(["-i", bare, "-c", "copy", folder["one.3gp"]])
        var bytes = try File(reading: FilePath(folder["one.3gp"])).contents
        // Fifty packets of 32 bytes and 160 ticks become ten of 160 bytes and 800 ticks.
        bytes = try bytes.replacing(at: bytes.offset(of: "stsz") + 8, with: [0, 0, 0, 160, 0, 0, 0, 10])
        bytes = try bytes.replacing(at: bytes.offset(of: "stts") + 12, with: [0, 0, 0, 10, 0, 0, 3, 32])
        bytes = try bytes.replacing(at: bytes.offset(of: "stsc") + 16, with: [0, 0, 0, 10])
        let summary = try AudioTools.installed.inspect(bytes)
        #expect((summary.duration, summary.fileEnding, summary.warnings) == (1, "3gp", []))
    }

    @Test(arguments: ["wav", "aiff", "caf", "au", "flac"])
    func `a file written to a pipe is read whole, without ffmpeg`(container: String) throws {
        let folder = try TestFolder()
        defer { withExtendedLifetime(folder) {} }
        let bytes = try Programs.ffmpeg(["-i", folder.write(Clip.tune.wav, to: "in.wav"), "-f", container, "-"])
        let summary = try AudioTools.bare.inspect(bytes)
        #expect((summary.duration, summary.warnings) == (Tones.standard.duration, []))
    }

    @Test func `the sound after a damaged stretch of FLAC is kept`() throws {
        let whole = try file(.flac)
        let bytes = whole.replacing(at: whole.count * 3 / 5, with: repeatElement(0x55, count: 64))
        #expect(try AudioTools.installed.inspect(bytes).warnings.count == 1)
        let clip = try AudioTools.installed.clip(of: bytes)
        #expect(abs(clip.pitch(from: clip.duration - 0.2) - 1_319) < 5)
    }

    @Test func `a memo whose index was never written is refused, with the reason`() throws {
        let whole = try file(.m4a)
        let error = #expect(throws: AudioError.self) {
            try AudioTools.bare.inspect(whole[..<(whole.offset(of: "moov") - 4)])
        }
        #expect(error?.description.contains("index is missing") == true)
    }

    @Test(arguments: ["mp4", "matroska"]) func `a video without sound is not audio`(container: String) throws {
        let video = try Programs.ffmpeg(
            [
                "-f", "lavfi", "-i", "color=s=32x32:d=1", "-c:v", "mpeg4", "-movflags", "empty_moov", "-f", container,
                "-",
            ])
        #expect(throws: AudioError.notAudio) { try AudioTools.installed.inspect(video) }
    }

    @Test func `many threads read one file at once`() async throws {
        let files = try [AudioKind.m4a, .mp3, .flac].map { try File.holding(file($0)) }
        let expected = try files.map { try AudioTools.installed.inspect($0, limit: 10).waveform }
        try await withThrowingTaskGroup { group in
            for index in 0..<12 {
                group.addTask {
                    let waveform = try AudioTools.installed.inspect(files[index / 4], limit: 10).waveform
                    #expect(waveform == expected[index / 4])
                }
            }
            try await group.waitForAll()
        }
    }
}
