import WhistleSystem

/// The pitches that stand out in one frame. A place that is not used has no strength.
struct SalientPitches {
    /// In MIDI semitones.
    var pitches: SIMD4<Float> = .zero
    var strengths: SIMD4<Float> = .zero
}

/// Finds the pitch whose harmonics explain the most partials, weakens those, and does so again.
struct HarmonicSieve {
    private typealias Lanes = SIMD8<Float>

    private static let binsPerSemitone: Float = Float(SongMap.stepsPerSemitone)
    /// Up to F6, which takes in whistling and flutes.
    private static let pitchCount: Int = 232
    /// Bins below the lowest pitch, for the skirts of its peak.
    private static let margin: Int = 16
    /// Each harmonic counts for this share of the one below. Less suited children's voices, and more men's.
    private static let decay: Float = 0.87
    /// The first counts for less, since every loud partial would otherwise pass for a pitch.
    private static let fundamentalWeight: Float = 0.8
    private static let harmonics: [(offset: Int, weight: Float)] = (1...10).map { number in
        (
            offset: (12 * binsPerSemitone * Float.log2(Float(number))).nearestInteger,
            weight: number == 1 ? fundamentalWeight : Float.pow(decay, Float(number - 1))
        )
    }
    /// Semitones by which a partial may miss a harmonic. A low one may also miss by `toleranceInHertz`.
    private static let tolerance: Float = 0.5
    private static let toleranceInHertz: Float = 8
    /// What is left of the harmonics of a pitch that has been found, and the bins on each side that are theirs.
    private static let remainder: Float = 0.35
    private static let harmonicReach: Int = 3

    /// The partials along a scale of pitch.
    private var scale: [Float] = Array(repeating: 0, count: 2 * margin + pitchCount + 200)
    /// For each pitch, with a zero at each end.
    private var salience: [Float] = Array(repeating: 0, count: pitchCount + 2)

    mutating func pitches(among partials: [Partial]) -> SalientPitches {
        spread(partials)
        var found = SalientPitches()
        for place in 0..<SongMap.pitchesPerFrame {
            let strength: Float = sumHarmonics()
            guard strength > 0, let top = salience.firstIndex(of: strength) else { break }
            let bin = Float(top - 1) + parabolicOffset(salience[top - 1], strength, salience[top + 1])
            found.pitches[place] = Float(SongMap.lowestPitch) + bin / Self.binsPerSemitone
            found.strengths[place] = strength
            for harmonic in Self.harmonics {
                let middle: Int = Self.margin + top - 1 + harmonic.offset
                for bin in middle - Self.harmonicReach...middle + Self.harmonicReach { scale[bin] *= Self.remainder }
            }
        }
        return found
    }

    private mutating func spread(_ partials: [Partial]) {
        scale.withUnsafeMutableBufferPointer { scale in
            scale.update(repeating: 0)
            for partial in partials where partial.strength > 0 {
                let semitonesPerHertz: Float = 17.3 / 440 * Float.exp2((69 - partial.pitch) / 12)
                let width: Float = Self.binsPerSemitone * (Self.tolerance + Self.toleranceInHertz * semitonesPerHertz)
                let middle =
                    Float(Self.margin) + (partial.pitch - Float(SongMap.lowestPitch)) * Self.binsPerSemitone
                for bin in stride(
                    from: max(0, Int(middle - width) + 1), to: min(scale.count, Int(middle + width) + 1), by: 1)
                {
                    let distance: Float = (Float(bin) - middle) / width
                    let closeness: Float = 1 - distance * distance
                    scale[bin] += partial.strength * closeness * closeness
                }
            }
        }
    }

    /// Fills `salience`, and gives the highest.
    private mutating func sumHarmonics() -> Float {
        let harmonics: [(offset: Int, weight: Float)] = Self.harmonics
        var highest: Lanes = .zero
        scale.withUnsafeBytes { scale in
            salience.withUnsafeMutableBytes { salience in
                for bin in stride(from: 0, to: Self.pitchCount, by: Lanes.scalarCount) {
                    var sum: Lanes = .zero
                    for (offset, weight) in harmonics {
                        sum += weight * scale.lanes(at: Self.margin &+ bin &+ offset)
                    }
                    salience.storeBytes(of: sum, toByteOffset: (bin &+ 1) &* MemoryLayout<Float>.size, as: Lanes.self)
                    highest = larger(highest, sum)
                }
            }
        }
        return highest.max()
    }
}
