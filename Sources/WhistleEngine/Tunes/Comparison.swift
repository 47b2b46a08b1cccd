import WhistleSignal

/// How two lines differ where they fit one query, whatever their keys.
struct Comparison {
    /// One wrong note counts for no more than two semitones.
    private static let largestDifference: Int = 2 * Int(Aligner.stepsPerSemitone)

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
        let shared: Range<Int> = fit.samples.clamped(to: other.samples)
        guard 2 * shared.count > other.samples.count else { return nil }
        let differences: LazyMapCollection<Range<Int>, Int> = shared.lazy.map {
            fit.pitch(at: $0) - other.pitch(at: $0)
        }
        guard Self.spread(of: differences) < tuned.comparison.unrelated, let key = Array(differences).median else {
            return nil
        }
        let movement: Float = Self.spread(of: shared.lazy.map(fit.pitch))
        semitones =
            Self.distance(of: differences, from: key)
            / (movement / tuned.comparison.leastMovement).clamped(to: 0.01...1)
        coverage = Float(shared.count * Fit.framesPerSample) / Float(other.frames.count)
        ours = fit.source.line
        theirs = other.source.line
        self.key = key
    }

    /// The share of notes in which the two differ as wholes. It means something only for written lines.
    var unlikeness: Float {
        let transposition: Int = (Float(key) / Aligner.stepsPerSemitone).nearestInteger
        return ours.unlikeness(to: theirs, key: transposition * Int(Line.stepsPerSemitone))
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
