import WhistleSystem

/// A peak of a spectrum.
struct Partial {
    /// In MIDI semitones.
    var pitch: Float
    var strength: Float
}

/// Finds the peaks of each spectrum, and favours those that a voice would make: new ones, and wavering ones.
struct PartialPicker {
    /// How many frames the partials lag behind the spectra.
    static let delay: Int = steadyReach + 1

    /// Frames on each side over which a peak counts as steady: a third of a second. Both 5 and 25 did worse.
    private static let steadyReach: Int = 10
    /// How much of a peak's steady part is taken away. More loses held notes, and tunes played on instruments.
    private static let steadyShare: Float = 0.7
    /// Bins on each side whose mean is the floor that a peak must rise above.
    private static let floorReach: Int = 8
    /// What a peak loses if it stays at exactly one pitch, as those of keys and strings do.
    private static let stillLoss: Float = 0.35
    /// Semitones from frame to frame at which it loses nothing.
    private static let fullWaver: Float = 0.15
    private static let bins: Range<Int> = 6..<StereoSpectra.binCount - 1

    private var spectra: DelayLine<[Float]> = DelayLine(reach: steadyReach, silence: StereoSpectra.silence)
    private var sums: [Float] = StereoSpectra.silence
    private var peaks: DelayLine<[Partial]> = DelayLine(reach: 1, silence: [])
    private var equalizer: Equalizer = Equalizer()

    /// Takes the next spectrum, and gives the partials of the one `delay` before it, lowest first.
    mutating func partials(after spectrum: [Float]) -> [Partial]? {
        let dropped: [Float] = spectra.push(spectrum)
        for bin in sums.indices { sums[bin] += spectrum[bin] - dropped[bin] }
        guard spectra.hasReachedMiddle else { return nil }
        peaks.push(peaks(of: spectra[0]))
        guard peaks.hasReachedMiddle else { return nil }
        let before: [Float] = Self.distances(from: peaks[0], to: peaks[-1])
        let after: [Float] = Self.distances(from: peaks[0], to: peaks[1])
        return peaks[0].enumerated().map { index, peak in
            let waver: Float = min(1, (before[index] + after[index]) / 2 / Self.fullWaver)
            return Partial(pitch: peak.pitch, strength: peak.strength * (1 - Self.stillLoss * (1 - waver)))
        }
    }

    private mutating func peaks(of spectrum: [Float]) -> [Partial] {
        let floors: [Float] = Self.floors(of: spectrum)
        equalizer.follow(floors)
        var found: [Partial] = []
        found.reserveCapacity(spectrum.count / 4)
        for bin in Self.bins {
            let height: Float = spectrum[bin]
            guard height > max(spectrum[bin - 1], spectrum[bin + 1], floors[bin]) else { continue }
            let steady: Float = max(0, sums[bin] / Float(2 * Self.steadyReach + 1) - floors[bin])
            let strength: Float = max(0, height - floors[bin] - Self.steadyShare * steady)
            let place = Float(bin) + parabolicOffset(spectrum[bin - 1], height, spectrum[bin + 1])
            let pitch: Float = 69 + 12 * Float.log2(place * StereoSpectra.hertzPerBin / 440)
            found.append(Partial(pitch: pitch, strength: strength * equalizer.gains[bin]))
        }
        return found
    }

    private static func floors(of spectrum: [Float]) -> [Float] {
        var sum: Float = spectrum.prefix(floorReach).reduce(0, +)
        return spectrum.indices.map { bin in
            let entering: Float = bin + floorReach < spectrum.count ? spectrum[bin + floorReach] : 0
            let leaving: Float = bin > floorReach ? spectrum[bin - floorReach - 1] : 0
            sum += entering - leaving
            return max(0, sum) / Float(min(spectrum.count, bin + floorReach + 1) - max(0, bin - floorReach))
        }
    }

    /// The semitones from each partial to the nearest of `others`.
    private static func distances(from partials: [Partial], to others: [Partial]) -> [Float] {
        guard !others.isEmpty else { return partials.map { _ in 0 } }
        var nearest: Int = 0
        return partials.map { partial in
            while nearest + 1 < others.count, others[nearest].pitch + others[nearest + 1].pitch < 2 * partial.pitch {
                nearest += 1
            }
            return abs(others[nearest].pitch - partial.pitch)
        }
    }
}

/// How far from the middle of three values, which is the highest, the top of the parabola through them lies.
@inline(__always)
func parabolicOffset(_ before: Float, _ top: Float, _ after: Float) -> Float {
    let bend: Float = (top - before) + (top - after)
    return bend > 0 ? 0.5 * (after - before) / bend : 0
}
