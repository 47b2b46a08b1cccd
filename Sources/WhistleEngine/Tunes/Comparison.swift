import WhistleSignal

/// How two lines differ where they fit one query, whatever their keys.
struct Comparison {
    /// Our pitch at one moment, and what it exceeds theirs by.
    private typealias Pair = (pitch: Int, difference: Int)

    /// One wrong note counts for no more than two semitones.
    private static let largestDifference: Int = 2 * Int(Aligner.stepsPerSemitone)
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
        let pairs: [Pair] = Self.pairs(of: fit, and: other)
        let shared: Int = Self.rowStep * pairs.count
        guard 2 * shared > other.alignment.rows.count, !pairs.isEmpty,
            Self.spread(of: pairs.lazy.map { $0.difference }) < tuned.comparison.unrelated,
            let key = pairs.map(\.difference).median
        else { return nil }
        let movement: Float = Self.spread(of: pairs.map(\.pitch))
        semitones =
            Self.distance(of: pairs.map(\.difference), from: key)
            / (movement / tuned.comparison.leastMovement).clamped(to: 0.01...1)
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

    /// One for each row of `other` that is looked at, and that `fit` covers too.
    private static func pairs(of fit: Fit, and other: Fit) -> [Pair] {
        let ours: [Alignment.Step] = fit.alignment.path
        let theirs: [Alignment.Step] = other.alignment.path
        let ourFrames: Span<Int> = fit.frames.span.extracting(fit.alignment.rows)
        let theirFrames: Span<Int> = other.frames.span.extracting(other.alignment.rows)
        return Array(unsafeUninitializedCapacity: theirs.count / rowStep + 1) { pairs, count in
            var row: Int = 0
            for step in stride(from: 0, to: theirs.count, by: rowStep) where theirFrames[step] >= ourFrames[0] {
                while row < ours.count, ourFrames[row] < theirFrames[step] { row += 1 }
                guard row < ours.count else { break }
                pairs[count] = (Int(ours[row].pitch), Int(ours[row].pitch) - Int(theirs[step].pitch))
                count += 1
            }
        }
    }

    private static func spread(of pitches: some Collection<Int>) -> Float {
        distance(of: pitches, from: pitches.reduce(0, +) / pitches.count)
    }

    private static func distance(of pitches: some Collection<Int>, from centre: Int) -> Float {
        let sum: Int = pitches.reduce(0) { $0 + min(largestDifference, abs($1 - centre)) }
        return Float(sum) / Float(pitches.count) / Aligner.stepsPerSemitone
    }
}

extension Line {
    /// So many notes, from the start of the shorter line, say whether two lines are one tune.
    private static let comparedNotes: Int = EditDistance.longest
    /// And so many of the longer line are searched for them.
    private static let searchedNotes: Int = 800

    /// The share of the shorter line's notes that must change for it to occur in the longer.
    ///
    /// Rhythm and repeated notes are left out, since settings of one tune differ most in those.
    ///
    /// - Parameter key: What this line's pitches exceed the other's by, in the steps of a run.
    func unlikeness(to other: Line, key: Int) -> Float {
        let ours: [UInt8] = notes(transposedBy: 0)
        let theirs: [UInt8] = other.notes(transposedBy: UInt8(truncatingIfNeeded: key))
        let sought: ArraySlice<UInt8> = (ours.count < theirs.count ? ours : theirs).prefix(Self.comparedNotes)
        let edits: Int = EditDistance.least(toFind: sought, in: ours.count < theirs.count ? theirs : ours)
        return Float(edits) / Float(max(1, sought.count))
    }

    private func notes(transposedBy key: UInt8) -> [UInt8] {
        var notes: [UInt8] = []
        for run in runs.prefix(Self.searchedNotes) where run.pitch &+ key != notes.last {
            notes.append(run.pitch &+ key)
        }
        return notes
    }
}
