import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

@Suite struct TakeWriterTests {
    private let samples = (0..<24_000).map { Int16(truncatingIfNeeded: $0 * 7_919) }

    @Test func `a take that stops at any byte is read whole, without a warning`() throws {
        let file = try File.scratch()
        try TakeWriter(file: file, sampleRate: 8_000).append(samples)
        let bytes = try file.contents
        for length in [46, 47, 555, 4_096, 30_001, bytes.count] {
            let summary = try AudioTools.bare.inspect(bytes[..<length])
            #expect(summary.duration == Double((length - 44) / 2) / 8_000)
            #expect(summary.warnings == [])
        }
        #expect(throws: AudioError.empty) { try AudioTools.bare.inspect(bytes[..<44]) }
    }

    @Test func `a finished take is an ordinary WAV, and goes to FLAC without loss`() throws {
        let file = try File.scratch()
        let writer = try TakeWriter(file: file, sampleRate: 8_000)
        try writer.append(Array(samples[..<101]))
        try writer.append(Array(samples[101...]))
        try writer.finish()
        let expected = Clip(samples: samples.map { Double($0) / 32_768 }, sampleRate: 8_000)
        #expect(writer.duration == 3)
        #expect(try file.contents.elementsEqual(expected.wav))
        let flac = try AudioTools.bare.convert(file.contents, to: .flac)
        #expect(try AudioTools.bare.clip(of: flac).samples.elementsEqual(expected.samples))
    }
}
