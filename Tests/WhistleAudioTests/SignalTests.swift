import AudioTestSupport
import Testing
import WhistleSignal
import WhistleSystem

@testable import WhistleAudio

@Suite struct SignalTests {
    private func mono(_ clip: Clip) throws -> Clip {
        let sound = try AudioTools.bare.openMono(File.holding(clip.wav), part: .whole)
        var samples: [Double] = []
        while let block = try sound.read() { samples += block.map(Double.init) }
        return Clip(samples: samples, sampleRate: sound.sampleRate)
    }

    private func meter(_ clip: Clip) -> LevelMeter {
        var meter = LevelMeter()
        meter.add(clip.samples.map { Int16(clamping: Int($0 * 32_768)) })
        return meter
    }

    @Test(arguments: [(1.0, 1.0, 0.5), (1, -1, 0.5), (0, 1, 0.25)])
    func `stereo never cancels to silence`(left: Double, right: Double, peak: Double) throws {
        let clip = try mono(
            Clip(samples: Clip.tune.samples.flatMap { [left * $0, right * $0] }, sampleRate: 16_000, channels: 2))
        #expect(clip.differences(from: .standard) == [])
        #expect(abs(clip.peak - peak) < 0.01)
    }

    @Test func `a rate above 48 kHz is brought down, and what it cannot hold is removed`() throws {
        let heard = try mono(Tones([1_000], noteLength: 0.1).clip(sampleRate: 96_000))
        #expect((heard.sampleRate, heard.duration) == (48_000, 0.1))
        #expect(abs(heard.pitch() - 1_000) < 0.1)
        let ultrasound = try mono(Tones([30_000], noteLength: 0.1).clip(sampleRate: 96_000))
        #expect(ultrasound.samples[100..<4_700].peak < 0.000_2)
    }

    @Test(arguments: [(44_100, 48_000), (48_000, 8_000), (11_111, 12_000)])
    func `resampling gives the wave that the new rate would have caught`(from: Int, to: Int) {
        // A test tone starts one sample into its wave.
        let wave = { (rate: Int) in [0] + Tones([1_000], noteLength: 0.1).clip(sampleRate: rate).samples }
        var resampler = Resampler(from: from, to: to)
        let input = wave(from)
        let output =
            resampler.process(Array(input[..<333])) + resampler.process(Array(input[333...])) + resampler.finish()
        #expect(zip(output, wave(to)).dropFirst(50).dropLast(50).allSatisfy { abs($0 - $1) < 0.001 })
        #expect(output.count == (input.count * to + from - 1) / from)
    }

    @Test func `the meter tells silence, sound and clipping apart`() {
        let levels = [0.001, 0.03, 0.9, 2].map { meter(Tones([880], level: $0).clip()) }
        #expect(levels.map(\.isSilent) == [true, false, false, false])
        #expect(levels.map(\.isClipped) == [false, false, false, true])
        #expect(levels.map { ($0.level * 10).rounded() } == [0, 5, 10, 10])
    }

    @Test func `a click is neither sound nor clipping, and the meter falls after it`() {
        var meter = meter(Clip(samples: [1, -1, 1], sampleRate: 48_000))
        #expect(meter.level == 1)
        meter.add([Int16](repeating: 0, count: 48_000))
        #expect(meter.isSilent && !meter.isClipped && meter.level < 0.1)
    }
}
