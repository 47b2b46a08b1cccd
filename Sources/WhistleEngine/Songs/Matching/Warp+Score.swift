import WhistleSystem

// The weights here and in `SongFit` are those of a logistic regression that told right songs from wrong ones.
extension Warp {
    private static let gainWeight: Float = 11.6
    private static let noteWeight: Float = 14
    /// Real hums alone asked for 1, and synthetic ones, whose rests are exact, for 13.
    private static let restWeight: Float = 4.5
    private static let unevennessWeight: Float = 59
    /// For the logarithm of the tempo, and for its square. Chance fits a short stretch of a song more easily.
    private static let tempoWeights: (linear: Float, square: Float) = (6.5, 8.7)
    /// A note earns no more than this mean gain, so that a few loud ones cannot make up for the rest.
    private static let fullNote: Float = 0.5
    /// Semitones between two rows that start another note.
    private static let noteStep: Float = 0.7

    /// The logarithm of the odds that the path gives for the song, but for a constant. `tempo` is that of its rows.
    func score(atTempo tempo: Float) -> Float {
        let weight: Float = max(1, points.reduce(0) { $0 + $1.row.weight })
        let (slope, unevenness): (Float, Float) = nearestLine
        let stretch = Float.log(max(0.1, tempo * slope))
        let pitch: Float = Self.gainWeight * sum / weight + Self.noteWeight * meanNote
        let rhythm: Float = Self.restWeight * quietInRests(weight: weight) - Self.unevennessWeight * unevenness
        return pitch + rhythm + stretch * (Self.tempoWeights.linear - Self.tempoWeights.square * stretch)
    }

    /// How well the hum's notes are found, the long ones counting by the root of their length.
    private var meanNote: Float {
        var notes: [(gain: Float, weight: Float)] = []
        var lastPitch: Float = -.infinity
        for point in points where point.row.weight > 0 {
            if point.row.isOnset || abs(point.row.pitch - lastPitch) > Self.noteStep { notes.append((0, 0)) }
            notes[notes.count - 1].gain += point.row.weight * gain(at: point)
            notes[notes.count - 1].weight += point.row.weight
            lastPitch = point.row.pitch
        }
        let earned: Float = notes.reduce(0) { $0 + $1.weight.squareRoot() * min(Self.fullNote, $1.gain / $1.weight) }
        return earned / max(1, notes.reduce(0) { $0 + $1.weight.squareRoot() })
    }

    /// How much less the song's tune sounds in the hum's rests than in its notes. People breathe where singers do.
    private func quietInRests(weight: Float) -> Float {
        let inNotes: Float = points.reduce(0) { $0 + $1.row.weight * song.presence[$1.step] } / weight
        let rests: [Point] = points.filter { $0.row.weight == 0 }
        return rests.reduce(0) { $0 + inNotes - song.presence[$1.step] } / Float(rests.count + 1)
    }

    /// The steps a row of the straight line nearest to the path, and how far the path strays from it, for its length.
    private var nearestLine: (slope: Float, unevenness: Float) {
        let count = Float(points.count)
        let meanStep: Float = points.reduce(0) { $0 + Float($1.step) } / count
        let centred: [(row: Float, step: Float)] = points.enumerated().map {
            (Float($0) - (count - 1) / 2, Float($1.step) - meanStep)
        }
        let slope: Float = centred.reduce(0) { $0 + $1.row * $1.step } / centred.reduce(0) { $0 + $1.row * $1.row }
        let misses: [Float] = centred.map { $0.step - slope * $0.row }
        return (slope, (misses.reduce(0) { $0 + $1 * $1 } / count).squareRoot() / count)
    }
}
