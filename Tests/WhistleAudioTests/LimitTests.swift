import AudioTestSupport
import Testing
import WhistleSystem

@testable import WhistleAudio

@Suite struct LimitTests {
    private struct Decoded: Error {}

    @Sendable private static func refuseToDecode() throws { throw Decoded() }

    /// A second of silence in 8 channels at 655 kHz, which takes a few hundred bytes.
    private func denseFLAC() throws -> [UInt8] {
        try Programs.ffmpeg(["-f", "lavfi", "-i", "anullsrc=r=655340:cl=7.1", "-t", "1", "-f", "flac", "-"])
    }

    @Test(.requires("ffmpeg"), arguments: [0, 655_340, 300 * 655_340])
    func `too many samples are refused before any is decoded, whatever the header says`(claimed: Int) throws {
        let second = try denseFLAC()
        let frames = second[try #require(second.firstRange(of: [0xFF, 0xF8])).lowerBound...]
        let header = second.replacing(at: 22, with: [UInt32(claimed).bigEndian].bytes)
        let file = try File.holding(header + repeatElement(frames, count: 299).joined())
        try Checkpoint.handled(by: Self.refuseToDecode) {
            #expect(throws: AudioError.tooManySamples) { try AudioTools.installed.inspect(file, limit: 7_200) }
            #expect(throws: AudioError.tooManySamples) {
                try AudioTools.installed.openMono(file, part: AudioPart(length: 30))
            }
        }
    }

    @Test(.requires("ffmpeg"), arguments: ["alac", "wavpack"])
    func `too many samples are refused before any is decoded, in a stream without a length`(codec: String) throws {
        let folder = try TestFolder()
        let silence = ["-f", "lavfi", "-i", "anullsrc=r=655340:cl=7.1", "-t", "1"]
        try Programs.ffmpeg(silence + ["-c:a", codec, folder["second.mka"]])
        let looped = ["-stream_loop", "399", "-i", folder["second.mka"], "-c", "copy", "-f", "matroska", "-"]
        let file = try File.holding(Programs.ffmpeg(looped))
        try Checkpoint.handled(by: Self.refuseToDecode) {
            _ = #expect(throws: AudioError.tooManySamples) { try AudioTools.installed.inspect(file, limit: 7_200) }
        }
        #expect(
            try AudioTools.installed.inspect(File(reading: FilePath(folder["second.mka"])), limit: 2).duration > 0.9)
    }

    @Test(.requires("ffmpeg")) func `a short recording may be as dense as it likes`() throws {
        #expect(try AudioTools.installed.inspect(denseFLAC()).duration == 1)
    }

    @Test func `work ends at the first checkpoint that throws`() throws {
        #expect(throws: Decoded.self) {
            try Checkpoint.handled(by: Self.refuseToDecode) { try AudioTools.bare.convert(Clip.tune.wav, to: .mp3) }
        }
    }

    @Test func `an MP3 in countless pieces is refused`() throws {
        // The shortest frame there is, and a tag of no length.
        let frame: [UInt8] = [0xFF, 0xF3, 0x14, 0xC0] + repeatElement(0, count: 20)
        let tag: [UInt8] = "ID3".utf8 + [3, 0, 0, 0, 0, 0, 0]
        let bytes = Array(repeatElement(frame, count: 4).joined()) + repeatElement(frame + tag, count: 100_001).joined()
        #expect(throws: AudioError.tooManyParts) { try AudioTools.bare.inspect(bytes) }
    }

    @Test func `a movie whose tracks all lead through one another is refused`() throws {
        func box(_ name: String, size: Int) -> [UInt8] { [UInt32(size).bigEndian].bytes + name.utf8 }
        let count = 20_000
        let track = box("trak", size: 16) + box("mdia", size: 16 * count)
        let bytes = box("moov", size: 8 + 16 * count) + repeatElement(track, count: count).joined()
        #expect(throws: AudioError.tooManyParts) { try AudioTools.bare.inspect(bytes) }
    }
}
