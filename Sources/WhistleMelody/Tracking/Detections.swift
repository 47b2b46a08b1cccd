/// What the detectors find in each frame of a sound, before anything is decided.
struct Detections {
    /// Hertz between the bands whose shares of the sound make its timbre. They are about as wide as a formant.
    private static let bandWidth: Float = 450
    private typealias Timbre = SIMD8<Float>

    private(set) var tones: [Tone?] = []
    private(set) var periods: [Periods] = []
    /// How far the timbre has moved since the frame before, from 0 to 2. A speaker's mouth never keeps still.
    private(set) var flux: [Float] = []

    init(_ samples: DecimatedSamples) {
        var spectrogram: Spectrogram = Spectrogram(samples)
        var voice: VoiceDetector = VoiceDetector(for: spectrogram)
        var timbres: [Timbre] = []
        for first in stride(from: 0, to: spectrogram.frameCount, by: FrameLanes.scalarCount) {
            spectrogram.analyse(from: first)
            ToneDetector.appendTones(in: spectrogram, to: &tones)
            voice.appendPeriods(in: spectrogram, to: &periods)
            Self.appendTimbres(in: spectrogram, to: &timbres)
        }
        tones.removeLast(tones.count - spectrogram.frameCount)
        periods.removeLast(periods.count - spectrogram.frameCount)
        flux = periods.indices.map { index in
            let change: Timbre = timbres[index] - timbres[max(0, index - 1)]
            return (change * change).squareRoot().sum()
        }
        for (index, tone) in tones.enumerated() {
            if let tone, tone.isClear, tone.isAlone { periods[index].offer(tone) }
        }
    }

    private static func appendTimbres(in spectrogram: Spectrogram, to timbres: inout [Timbre]) {
        let bins: Int = Int(bandWidth / spectrogram.binWidth)
        let bands: [FrameLanes] = (0..<Timbre.scalarCount).map { band in
            spectrogram.foreground.dropFirst(band * bins).prefix(bins).reduce(.zero, +).squareRoot()
        }
        let total: FrameLanes = bands.reduce(FrameLanes(repeating: 1e-20), +)
        for lane in total.indices {
            timbres.append(Timbre(bands.lazy.map { $0[lane] }) / total[lane])
        }
    }
}
