import WhistleSignal

/// The ways in which songs are heard and indexed.
package enum SongMethod {
    /// Rises when `SongListener` would give another map. Only the music itself can then bring a song up to date.
    package static let hearing: Int = 2
    /// Rises when `SongIndex` would give other bytes for the same map.
    package static let indexing: Int = 4
}

/// What was heard in a song: for each step of 64 ms, a few pitches that may be the tune, and how likely each is.
///
/// No one line is picked, since every wrong pick would be lost for good. A hum finds its own way through the map.
///
///     map   = method: UInt8, step…
///     step  = three pitches of a voice, two of a lead instrument
///     pitch = fifths of a semitone above G2: UInt8, the root of its probability in 255ths: UInt8
///
/// A map of method 1 has no first byte, and so an even length. Its steps have eight pitches, of any source.
package struct SongMap: Equatable, Sendable {
    /// One candidate for the tune.
    struct Pitch {
        /// From this weight on, the tune is clearly there.
        static let clearWeight: Float = 0.45

        /// Fifths of a semitone above `lowestPitch`.
        let fifths: Int
        let weight: Float

        var semitones: Float { Float(lowestPitch) + Float(fifths) / 5 }
    }

    static let secondsPerStep: Double = Double(framesPerStep) * Melody.frameDuration
    static let framesPerStep: Int = 2
    static let fifthsPerOctave: Int = 60
    /// G2, in MIDI semitones. Below it is the bass.
    static let lowestPitch: Int = 43
    static let voicePitches: Int = 3
    static let leadPitches: Int = 2
    private static let pitchesOfMethodOne: Int = 8

    /// The bytes to store, 156 a second.
    package private(set) var encoded: [UInt8] = [UInt8(SongMethod.hearing)]

    init() {}

    /// Reads what `encoded` gave, or gives nil if the bytes are not whole steps.
    package init?(encoded: [UInt8]) {
        self.encoded = encoded
        guard (encoded.count / 2).isMultiple(of: isOfMethodOne ? pitchesPerStep / 2 : pitchesPerStep) else {
            return nil
        }
    }

    var isOfMethodOne: Bool { encoded.count.isMultiple(of: 2) }
    var pitchesPerStep: Int { isOfMethodOne ? Self.pitchesOfMethodOne : Self.voicePitches + Self.leadPitches }
    var stepCount: Int { encoded.count / 2 / pitchesPerStep }

    mutating func append(_ pitch: Pitch) {
        encoded.append(UInt8(clamping: pitch.fifths))
        encoded.append(UInt8(clamping: (pitch.weight * 255).nearestInteger))
    }

    /// The voice, unless it is faint beside the lead instrument.
    func likeliest(at step: Int) -> Pitch {
        let (voice, lead): (Pitch, Pitch) = (self[step: step, place: 0], self[step: step, place: Self.voicePitches])
        return isOfMethodOne || voice.weight > min(0.3, lead.weight / 2) ? voice : lead
    }

    /// Whether its likeliest pitches are mostly among those that `other` has at the same time, by whatever method.
    package func isOfSameRecording(as other: SongMap) -> Bool {
        var weights: (shared: Float, all: Float) = (0, 0)
        for step in 0..<min(stepCount, other.stepCount) {
            let own: Pitch = likeliest(at: step)
            let isShared: Bool = (0..<other.pitchesPerStep).contains {
                abs(other[step: step, place: $0].fifths - own.fifths) <= 1
            }
            weights.all += own.weight * own.weight
            if isShared { weights.shared += own.weight * own.weight }
        }
        return weights.shared > tuned.map.sameRecording * weights.all
    }

    @inline(__always)
    subscript(step step: Int, place place: Int) -> Pitch {
        let offset: Int = encoded.count % 2 + 2 * (step * pitchesPerStep + place)
        return Pitch(fifths: Int(encoded[offset]), weight: Float(encoded[offset + 1]) / 255)
    }
}
