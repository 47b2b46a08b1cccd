import WhistleSystem

/// Brings melodies toward one tempo, so that alignment need only make up the rest.
///
/// Matching counts time in ticks. A tick is one frame of a recording at a usual pace, and longer in a slow melody.
enum Pace {
    /// The geometric mean of the seconds from note to note in a usual song.
    private static let usualNote: Double = 0.38
    /// How much of the difference from the usual pace is taken out of a melody near it. Some is kept, because people
    /// tend to sing a tune near its tempo and counting their notes is inexact.
    private static let correction: Double = 0.3
    /// No melody is left further from the usual pace than this factor. People hum a pop song near its own tempo, so a
    /// tighter bound loses more than it gains.
    private static let largestResidue: Double = 2

    /// The length of a tick in a melody whose notes start `intervals` seconds apart.
    static func secondsPerTick(intervals: [Double]) -> Double {
        guard let median = intervals.filter({ $0 > 0 }).median else { return Melody.frameDuration }
        let sum: Double = intervals.reduce(0) { $0 + Double.log(($1 / median).clamped(to: 0.4...3)) }
        let slowness: Double = (sum / Double(intervals.count) + Double.log(median / usualNote)).clamped(to: -6...6)
        let bound: Double = Double.log(largestResidue)
        let residue: Double = ((1 - correction) * slowness).clamped(to: -bound...bound)
        return Melody.frameDuration * Double.exp(slowness - residue)
    }
}
