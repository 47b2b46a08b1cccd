import AudioTestSupport
import Testing
import WhistleSystem

@testable import WhistleAudio

/// A quick relative of `Scripts/fuzz containers`, with the same changes in every run.
@Suite(.requires("ffmpeg")) struct MutationTests {
    @Test(arguments: AudioKind.all) func `a walk of a mangled file ends, and stays inside it`(kind: AudioKind) throws {
        let original = try kind.bytes(of: Tones([880], noteLength: 0.3).clip(sampleRate: 44_100))
        var random = SeededGenerator(state: 1)
        var walked = 0
        for _ in 0..<200 {
            let bytes = mangled(original, using: &random)
            let file = try File.holding(bytes)
            do {
                let layout = try Layout(of: file)
                walked += 1
                #expect(layout.promisedDuration.isFinite)
                for stream in layout.streams {
                    #expect(try stream.read(stream.size, at: 0, from: file).count == stream.size)
                }
            } catch is AudioError {
                // A refusal is a fine end.
            }
        }
        #expect(walked > 20)
    }

    /// Overwrites a few places near either end, where headers and indexes are, and sometimes cuts the file.
    private func mangled(_ original: [UInt8], using random: inout SeededGenerator) -> [UInt8] {
        var bytes = original
        for _ in 0..<Int.random(in: 1...4, using: &random) {
            let patches: [[UInt8]] = [[0, 0, 0, 0], [0, 0, 0, 1], [255, 255, 255, 255], random.bytes(4)]
            let reach = min([64, 1_024].randomElement(using: &random) ?? 0, bytes.count - 4)
            let distance = Int.random(in: 0...reach, using: &random)
            let offset = Bool.random(using: &random) ? distance : bytes.count - 4 - distance
            bytes.replaceSubrange(offset..<offset + 4, with: patches.randomElement(using: &random) ?? [])
        }
        let isCut = Int.random(in: 0..<4, using: &random) == 0
        return isCut ? Array(bytes.prefix(Int.random(in: 0...bytes.count, using: &random))) : bytes
    }
}
