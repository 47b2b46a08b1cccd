import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

@Suite struct InspectingTests {
    private let tools = AudioTools.bare

    @Test func `an RF64 that ends inside its length is refused`() {
        let bytes = Array("RF64\0\0\0\0WAVEds64\0\0\0\0data\0\0\0\0x".utf8)
        #expect(throws: AudioError.self) { try tools.inspect(bytes) }
    }
    private let wav = Clip.tune.wav

    @Test func `a summary gives the length, rate, channels and waveform`() throws {
        var clip = Tones([440], noteLength: 1).clip(sampleRate: 8_000, channels: 2)
        clip.samples += repeatElement(0, count: 16_000)
        let summary = try tools.inspect(clip.wav)
        #expect((summary.duration, summary.sampleRate, summary.channels, summary.fileEnding) == (2, 8_000, 2, "wav"))
        #expect(summary.waveform.count == 200)
        #expect(summary.waveform[..<100].allSatisfy { (125...128).contains($0) })
        #expect(summary.waveform[100...].allSatisfy { $0 == 0 })
    }

    @Test(arguments: [0, 0x7FFF_F000, 0x8000_0000, UInt32.max])
    func `a WAV whose length was never filled in is read whole`(length: UInt32) throws {
        let summary = try tools.inspect(wav.replacing(at: 4, littleEndian: 36).replacing(at: 40, littleEndian: length))
        #expect(summary.duration == 1.6)
        #expect(summary.warnings == [])
    }

    @Test func `a WAV with a stale length is read whole, with a warning`() throws {
        let summary = try tools.inspect(
            wav.replacing(at: 4, littleEndian: 8_036).replacing(at: 40, littleEndian: 8_000))
        #expect(summary.duration == 1.6)
        #expect(summary.warnings.count == 1)
    }

    @Test func `chunks before and after the sound are not sound`() throws {
        let odd: [UInt8] = Array("note".utf8) + [3, 0, 0, 0, 1, 2, 3, 0]
        let long: [UInt8] = Array("junk".utf8) + [0, 16, 0, 0] + repeatElement(7, count: 4_096)
        let bytes = Array(wav[..<36]) + odd + wav[36...] + long
        let summary = try tools.inspect(bytes.replacing(at: 4, littleEndian: UInt32(bytes.count - 8)))
        #expect(summary.duration == 1.6)
        #expect(summary.warnings == [])
    }

    @Test func `a big-endian WAV is not read as noise`() throws {
        var bytes = wav.replacing(at: 0, with: "RIFX".utf8)
        let samples = stride(from: 44, to: wav.count, by: 2).map { ($0, 2) }
        for (offset, width) in [(4, 4), (16, 4), (20, 2), (22, 2), (24, 4), (28, 4), (32, 2), (34, 2), (40, 4)]
            + samples
        {
            bytes[offset..<offset + width].reverse()
        }
        #expect(try tools.clip(of: bytes) == Clip(wav: wav))
    }

    @Test(arguments: [AudioFormat.wav, .flac, .ogg, .opus, .mp3])
    func `a file cut anywhere is refused or comes with a warning`(format: AudioFormat) throws {
        let whole = try tools.convert(wav, to: format)
        for length in [20, 43] + (1...12).map({ whole.count * $0 / 13 }) + [whole.count - 1] {
            do {
                #expect(try !tools.inspect(whole[..<length]).warnings.isEmpty, "cut at \(length)")
            } catch let error as AudioError {
                #expect(error != .empty, "cut at \(length)")
            }
        }
    }

    @Test func `a file without bytes or without frames is empty`() {
        #expect(throws: AudioError.empty) { try tools.inspect([]) }
        #expect(throws: AudioError.empty) { try tools.inspect(Clip(samples: [], sampleRate: 8_000).wav) }
    }

    @Test func `pictures, text and noise are not audio, and ffmpeg is not asked`() {
        var generator = SeededGenerator(state: 3)
        let heic: [UInt8] = [0, 0, 0, 12] + Array("ftypheic".utf8) + [0, 0, 0, 8] + Array("meta".utf8)
        let jpeg: [UInt8] = [0xFF, 0xD8, 0xFF, 0xE0] + generator.bytes(2_000)
        let utf16: [UInt8] = [0xFF, 0xFE] + String(repeating: "hello ", count: 200).utf8.flatMap { [$0, 0] }
        for bytes in [heic, jpeg, utf16, Array("The free tune".utf8), generator.bytes(20_000), [0], [0xFF]] {
            #expect(throws: AudioError.notAudio) { try tools.inspect(bytes) }
        }
    }

    @Test func `a playlist opens nothing else`() throws {
        let folder = try TestFolder()
        let target = try folder.write(wav, to: "private.wav")
        let tag: [UInt8] = Array("ID3".utf8) + [4, 0, 0, 0, 0, 0, 0]
        for playlist in [
            "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n\(target)\n#EXT-X-ENDLIST\n",
            "ffconcat version 1.0\nfile \(target)\n",
        ] {
            #expect(throws: AudioError.notAudio) { try AudioTools.installed.inspect(playlist.utf8) }
            #expect(throws: AudioError.self) { try AudioTools.installed.inspect(tag + playlist.utf8) }
        }
        withExtendedLifetime(folder) {}
    }

    @Test(arguments: [AudioFormat.wav, .flac, .mp3]) func `a recording past the limit is refused`(format: AudioFormat)
        throws
    {
        let file = try File.holding(tools.convert(wav, to: format))
        #expect(throws: AudioError.tooLong) { try tools.inspect(file, limit: 1.55) }
        #expect(try tools.inspect(file, limit: 1.6).duration == 1.6)
    }

    @Test(arguments: [0, 1, UInt32(Int32.max)]) func `an impossible rate is damage`(rate: UInt32) {
        let error = #expect(throws: AudioError.self) { try tools.inspect(wav.replacing(at: 24, littleEndian: rate)) }
        #expect(error?.description.hasPrefix("it is damaged") == true)
    }

    @Test func `the MP3 decoder's complaints stay off standard error`() async throws {
        let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
            var bytes = try AudioTools.bare.convert(Clip.tune.wav, to: .mp3)
            var generator = SeededGenerator(state: 4)
            for frame in bytes.ranges(of: [0xFF, 0xF3]).dropFirst(2).dropLast() {
                bytes = bytes.replacing(at: frame.lowerBound + 4, with: generator.bytes(12))
            }
            _ = try AudioTools.bare.inspect(bytes.dropLast(500))
        }
        #expect(String(decoding: try #require(result).standardErrorContent, as: UTF8.self) == "")
    }
}
