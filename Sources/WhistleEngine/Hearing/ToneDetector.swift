import WhistleSignal
import WhistleSystem

/// The strongest high note of one frame.
struct Tone {
    var pitch: Float
    var power: Float
    /// Whether it stands clear of the noise around it, as breath does not.
    var isClear: Bool
    /// Whether it lacks the neighbouring harmonics that a voice would have.
    var isPure: Bool
    /// Whether it is pure, and there is nothing loud further below it either.
    var isAlone: Bool

    var isHigh: Bool { pitch > tuned.tone.highestHum }
}

/// Finds whistles and high instruments: the highest peak of the spectrum, or the fundamental that it is a harmonic of.
enum ToneDetector {
    /// The tone of each frame that `spectrogram` last analysed.
    static func appendTones(in spectrogram: Spectrogram, to tones: inout [Tone?]) {
        let foreground: [FrameLanes] = spectrogram.foreground
        let lowest = Int(tuned.toneDetector.range.lowerBound / spectrogram.binWidth)
        let highest: Int = min(Int(tuned.toneDetector.range.upperBound / spectrogram.binWidth), foreground.count - 2)
        var peaks: FrameLanes = .zero
        var bins: FrameLanes = .zero
        for bin in lowest..<max(lowest, highest + 1) {
            bins.replace(with: Float(bin), where: foreground[bin] .> peaks)
            peaks = peaks.higher(foreground[bin])
        }
        for lane in peaks.indices {
            tones.append(peaks[lane] > 0 ? note(at: Int(bins[lane]), lane: lane, in: spectrogram) : nil)
        }
    }

    /// The lowest lone tone that the peak at `bin` is a harmonic of, or else that peak.
    private static func note(at bin: Int, lane: Int, in spectrogram: Spectrogram) -> Tone? {
        let foreground: [FrameLanes] = spectrogram.foreground
        guard let strongest = tone(at: bin, lane: lane, in: spectrogram) else { return nil }
        for harmonic in (2...4).reversed()
        where Float(bin / harmonic) * spectrogram.binWidth >= tuned.toneDetector.range.lowerBound {
            let near: Int = (bin + harmonic / 2) / harmonic
            guard let lower = (near - 1...near + 1).max(by: { foreground[$0][lane] < foreground[$1][lane] }),
                foreground[lower][lane] * tuned.toneDetector.strongestHarmonic > foreground[bin][lane],
                var fundamental = tone(at: lower, lane: lane, in: spectrogram), fundamental.isClear, fundamental.isPure
            else { continue }
            fundamental.pitch = strongest.pitch - 12 * Float.log2(Float(harmonic))
            fundamental.power += strongest.power
            return fundamental
        }
        return strongest
    }

    private static func tone(at bin: Int, lane: Int, in spectrogram: Spectrogram) -> Tone? {
        let power: [FrameLanes] = spectrogram.power
        let foreground: [FrameLanes] = spectrogram.foreground
        let peak: Float = foreground[bin][lane]
        guard peak >= foreground[bin - 1][lane], peak >= foreground[bin + 1][lane] else { return nil }

        // The peak is as wide as the window's main lobe, and wider in a glide.
        let skirt = Int(50 / spectrogram.binWidth) + bin / 25
        let reach: Int = skirt + Int(250 / spectrogram.binWidth)
        let floor = Int(tuned.toneDetector.lowestHarmonic / spectrogram.binWidth)
        var around: FrameLanes = .zero
        var count: Float = 0
        var rival: FrameLanes = .zero
        for other in max(floor, bin - reach)..<min(power.count, bin + reach) where abs(other - bin) > skirt {
            around += power[other]
            count += 1
        }
        let lowestNeighbour: Int = max(floor, bin * 4 / 9)
        for other in lowestNeighbour..<min(power.count, bin * 7 / 4) where abs(other - bin) > 2 * skirt {
            rival = rival.higher(foreground[other])
        }
        let below: FrameLanes = foreground[floor..<lowestNeighbour].reduce(rival) { $0.higher($1) }
        let level: (Int) -> Float = { Float.log(power[$0][lane] + .leastNormalMagnitude) }
        let offset: Float = parabolicPeak(level(bin - 1), level(bin), level(bin + 1)).offset
        return Tone(
            pitch: semitones(hertz: (Float(bin) + offset) * spectrogram.binWidth),
            power: foreground[bin - 1][lane] + peak + foreground[bin + 1][lane],
            isClear: peak * count > tuned.toneDetector.clearance * around[lane],
            isPure: peak > tuned.toneDetector.isolation * rival[lane],
            isAlone: peak > tuned.toneDetector.isolation * below[lane])
    }
}
