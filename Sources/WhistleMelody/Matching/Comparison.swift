/// How two lines differ where they fit one query, whatever their keys.
struct Comparison {
    /// One wrong note counts for no more than two semitones.
    private static let largestDifference: Int = 2 * Int(Aligner.stepsPerSemitone)
    /// All lines that keep nearer than this to one pitch are much alike, so their differences count for more.
    private static let leastMovement: Float = 1.2
    /// Most lines differ by more semitones than this, and need no closer look.
    private static let unrelated: Float = 0.8
    /// Every second row is enough, and lines are compared by the thousand.
    private static let rowStep: Int = 2

    /// The mean difference.
    let semitones: Float
    /// The share of the segment that both lines cover.
    let coverage: Float
    private let ours: Line
    private let theirs: Line
    /// What our pitch exceeds theirs by, in the steps of `Aligner`.
    private let key: Int

    /// Nil unless `fit` covers half of what `other` does, and is at all like it.
    init?(_ fit: Fit, _ other: Fit) {
        let rows: Range<Int> = fit.alignment.rows
        var differences: [Int] = []
        var pitches: [Int] = []
        differences.reserveCapacity(other.alignment.rows.count)
        pitches.reserveCapacity(other.alignment.rows.count)
        var row: Int = rows.lowerBound
        for step in stride(from: 0, to: other.alignment.rows.count, by: Self.rowStep) {
            let frame: Int = other.frames[other.alignment.rows.lowerBound + step]
            while row < rows.upperBound, fit.frames[row] < frame { row += 1 }
            guard frame >= fit.frames[rows.lowerBound], row < rows.upperBound else { continue }
            let pitch: Int = Int(fit.alignment.path[row - rows.lowerBound].pitch)
            pitches.append(pitch)
            differences.append(pitch - Int(other.alignment.path[step].pitch))
        }
        let shared: Int = Self.rowStep * differences.count
        guard 2 * shared > other.alignment.rows.count, !differences.isEmpty,
            Self.distance(of: differences, from: differences.reduce(0, +) / differences.count) < Self.unrelated,
            let key = differences.median
        else { return nil }
        let movement: Float = Self.distance(of: pitches, from: pitches.reduce(0, +) / pitches.count)
        semitones = Self.distance(of: differences, from: key) / (movement / Self.leastMovement).clamped(to: 0.01...1)
        coverage = Float(shared) / Float(other.frames.count)
        ours = fit.source.line
        theirs = other.source.line
        self.key = key
    }

    /// The share of notes in which the two differ as wholes. It means something only for written lines.
    var unlikeness: Float {
        let transposition: Int = (Float(key) / Aligner.stepsPerSemitone).nearestInteger
        return ours.unlikeness(to: theirs, key: transposition * Int(Line.stepsPerSemitone))
    }

    private static func distance(of pitches: [Int], from centre: Int) -> Float {
        let sum: Int = pitches.reduce(0) { $0 + min(largestDifference, abs($1 - centre)) }
        return Float(sum) / Float(pitches.count) / Aligner.stepsPerSemitone
    }
}
