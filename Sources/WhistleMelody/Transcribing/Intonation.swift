import WhistleSystem

/// Rounds sung pitches to semitones. Few people sing at concert pitch, most drift, and all mean the notes of a scale.
enum Intonation {
    /// Tunings that are tried within each semitone.
    private static let stepsPerSemitone: Int = 8
    /// What it costs for the tuning to move one step between notes, in squared semitones.
    private static let driftCost: Float = 0.06
    /// What a note outside the major scale costs. A note that is sung within 0.3 semitones of one stays there.
    private static let accidentalCost: Float = 0.35
    private static let scale: Set<Int> = [0, 2, 4, 5, 7, 9, 11]
    /// Notes of this many frames or more have their whole say.
    private static let fullLength: Int = 8

    /// The MIDI note of each held pitch.
    static func semitones(of notes: [HeldPitch]) -> [Int] {
        let tonics: [Int] = tonics(of: notes)
        // The drift is taken out, and the whole is put in the key nearest to where it was sung.
        let meanTonic: Float = Float(tonics.reduce(0, +)) / Float(max(1, tonics.count) * stepsPerSemitone)
        return zip(notes, tonics).map { degree(of: $0.pitch, tonic: $1).semitones + meanTonic.nearestInteger }
    }

    /// The pitch of the scale's tonic at each note, in steps, on the cheapest path (Viterbi's algorithm).
    private static func tonics(of notes: [HeldPitch]) -> [Int] {
        let count: Int = 12 * stepsPerSemitone
        var totals: [Float] = Array(repeating: 0, count: count)
        var moves: [[Int8]] = []
        for note in notes {
            let weight: Float = Float(min(fullLength, note.frames.count)) / Float(fullLength)
            let before: [Float] = totals
            let cost: (Int, Int8) -> Float = { before[($0 - Int($1) + count) % count] + Float(abs($1)) * driftCost }
            let best: [Int8] = before.indices.map { tonic in [0, -1, 1].min { cost(tonic, $0) < cost(tonic, $1) } ?? 0 }
            totals = before.indices.map { cost($0, best[$0]) + weight * degree(of: note.pitch, tonic: $0).cost }
            moves.append(best)
        }
        var tonic: Int = totals.indices.min { totals[$0] < totals[$1] } ?? 0
        var tonics: [Int] = []
        for best in moves.reversed() {
            tonics.append(tonic)
            tonic -= Int(best[(tonic % count + count) % count])
        }
        return tonics.reversed()
    }

    /// The semitones above a tonic that a pitch was meant as.
    private static func degree(of pitch: Float, tonic: Int) -> (semitones: Int, cost: Float) {
        let height: Float = pitch - Float(tonic) / Float(stepsPerSemitone)
        let cost: (Int) -> Float = { semitones in
            let error: Float = height - Float(semitones)
            return error * error + (scale.contains((semitones % 12 + 12) % 12) ? 0 : accidentalCost)
        }
        let below: Int = Int(height.rounded(.down))
        let semitones: Int = cost(below) <= cost(below + 1) ? below : below + 1
        return (semitones, cost(semitones))
    }
}
