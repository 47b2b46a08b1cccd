import WhistleSignal
import WhistleSystem

/// The likeliest periods of one frame of a voice.
struct Periods {
    /// Each candidate's MIDI pitch.
    var pitches: SIMD4<Float> = .zero
    /// How periodic the frame is at each: near 1 for a clean note, 0 where there is no candidate.
    var strengths: SIMD4<Float> = .zero
    var power: Float = 0

    /// Makes a lone tone the likeliest candidate, if it is too high for `VoiceDetector`, which hears it octaves down.
    /// So a fiddle is followed from its lowest string to its highest.
    mutating func offer(_ tone: Tone) {
        guard tone.pitch > tuned.periods.highestPrecisePitch else { return }
        pitches = SIMD4(tone.pitch, pitches.x, pitches.y, pitches.z)
        strengths = SIMD4(max(1, strengths.x) + tuned.periods.toneBonus, strengths.x, strengths.y, strengths.z)
    }
}

/// Finds hums and sung notes, from the autocorrelation of the magnitude spectrum.
///
/// Magnitudes, unlike powers, keep one loud formant from passing for the fundamental.
struct VoiceDetector {
    private var transform: FourierTransform
    private var mirrored: [FrameLanes]
    private var correlation: [FrameLanes]
    private let emphasis: [Float]
    /// Undoes the window's own decay at each lag.
    private var compensation: [Float] = []
    private let lags: Range<Int>
    private let rate: Float

    init(for spectrogram: Spectrogram) {
        rate = Float(spectrogram.rate)
        lags =
            max(2, Int(rate / tuned.voiceDetector.range.upperBound))..<Int(rate / tuned.voiceDetector.range.lowerBound)
        transform = FourierTransform(size: spectrogram.size)
        mirrored = Array(repeating: .zero, count: spectrogram.size)
        correlation = Array(repeating: .zero, count: lags.upperBound + 1)
        emphasis = (0..<spectrogram.size / 2).map { bin in
            let hertz = Float(bin) * spectrogram.binWidth
            let ratio: Float = hertz / tuned.voiceDetector.rollOff
            return min(1, hertz / tuned.voiceDetector.rumble) / (1 + ratio * ratio)
        }

        let length = Float(spectrogram.window.count)
        compensation = correlation.indices.map {
            1 / (1 - tuned.voiceDetector.windowDecay * (0.5 - 0.5 * Float.cos(2 * .pi * Float($0) / length)))
        }
    }

    /// The periods of each frame that `spectrogram` last analysed.
    mutating func appendPeriods(in spectrogram: Spectrogram, to periods: inout [Periods]) {
        var power: FrameLanes = .zero
        mirrored.withUnsafeMutableBufferPointer { [emphasis] mirrored in
            for bin in 1..<emphasis.count {
                let magnitude: FrameLanes = spectrogram.foreground[bin].squareRoot() * emphasis[bin]
                mirrored[bin] = magnitude
                mirrored[mirrored.count - bin] = magnitude
                power += magnitude * magnitude
            }
        }
        transform.transform(mirrored)
        let scale: FrameLanes = 1 / (transform.bins[0].real + 1e-20)
        for lag in correlation.indices {
            correlation[lag] = transform.bins[lag].real * scale * compensation[lag]
        }
        for lane in power.indices {
            periods.append(strongestPeriods(lane: lane, power: power[lane]))
        }
    }

    private func strongestPeriods(lane: Int, power: Float) -> Periods {
        var best = Periods(power: power)
        for lag in lags where correlation[lag][lane] > tuned.voiceDetector.weakestPeak {
            let before: Float = correlation[lag - 1][lane]
            let middle: Float = correlation[lag][lane]
            let after: Float = correlation[lag + 1][lane]
            guard middle > before, middle >= after else { continue }
            let peak: (offset: Float, height: Float) = parabolicPeak(before, middle, after)
            var pitch: Float = semitones(hertz: rate / (Float(lag) + peak.offset))
            var strength: Float = min(1, peak.height) + tuned.voiceDetector.octaveBonus * (pitch - 57) / 12
            for slot in 0..<4 where strength > best.strengths[slot] {
                swap(&best.strengths[slot], &strength)
                swap(&best.pitches[slot], &pitch)
            }
        }
        return best
    }
}

/// Chooses one period or a rest for every frame, so that the voice is as periodic and as smooth as it can be.
enum VoicePath {
    /// The pitch of each frame on the best path (Viterbi's algorithm), nil in rests.
    static func pitches(through frames: [Periods]) -> [Float?] {
        let loud: Float =
            frames.filter { $0.strengths[0] > tuned.voicePath.restStrength }.map(\.power).quantile(0.9) ?? 0
        var totals: SIMD8<Float> = .zero
        var previous = Periods()
        var origins: [SIMD8<UInt8>] = []
        for frame in frames {
            var next: SIMD8<Float> = SIMD8(repeating: -.infinity)
            var origin: SIMD8<UInt8> = .zero
            let isAudible: Bool = frame.power > loud * tuned.voicePath.quietShare
            for state in 0...tuned.voicePath.rest
            where state == tuned.voicePath.rest || (isAudible && frame.strengths[state] > 0) {
                for source in 0...tuned.voicePath.rest {
                    let cost: Float =
                        state == tuned.voicePath.rest || source == tuned.voicePath.rest
                        ? (state == source ? 0 : tuned.voicePath.voicingCost)
                        : tuned.voicePath.leapCost * abs(frame.pitches[state] - previous.pitches[source])
                    if totals[source] - cost > next[state] {
                        next[state] = totals[source] - cost
                        origin[state] = UInt8(source)
                    }
                }
                next[state] += state == tuned.voicePath.rest ? tuned.voicePath.restStrength : frame.strengths[state]
            }
            totals = next - next[tuned.voicePath.rest]
            origins.append(origin)
            previous = frame
        }

        var state: Int = (0...tuned.voicePath.rest).max { totals[$0] < totals[$1] } ?? tuned.voicePath.rest
        var pitches: [Float?] = Array(repeating: nil, count: frames.count)
        for index in frames.indices.reversed() {
            pitches[index] = state == tuned.voicePath.rest ? nil : frames[index].pitches[state]
            state = Int(origins[index][state])
        }
        return pitches
    }
}
