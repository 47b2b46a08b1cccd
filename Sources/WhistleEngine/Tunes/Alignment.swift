import WhistleModel

/// How a segment lies along a line.
struct Alignment: Sendable {
    struct Step: Sendable {
        var column: Int16
        /// The line's pitch as it is written, and by how much the row missed it in the key of that moment.
        var pitch: Int16
        var error: Int16
    }

    /// Semitones of error for each unit of the segment's weight, penalties included.
    var cost: Float
    /// The rows of the segment that fall within the line.
    var rows: Range<Int>
    /// The ticks of the line that they fall on.
    var ticks: Range<Int>
    /// What the line's pitch exceeds the segment's by, on average, in the steps of `Aligner`.
    var key: Int
    /// Where each of `rows` falls.
    var path: [Step]
    /// The share of the segment's weight in `rows`.
    var overlap: Float
    /// What the steps' columns are of.
    var window: LineWindow

    /// The notes of the line along the path. One that is repeated counts once.
    var noteCount: Float {
        var count: Float = 1
        var note: Int16 = path.first?.pitch ?? 0
        for step in path where Float(abs(step.pitch - note)) >= Aligner.stepsPerSemitone {
            count += 1
            note = step.pitch
        }
        return count
    }
}

/// A line of a library, and whose it is.
struct Source: Sendable {
    var kind: LineCollection.Kind
    var owner: Int64
    /// Which of its owner's lines it is.
    var number: Int
    var line: Line

    /// Nil for a decoy.
    var item: Item? {
        switch kind {
        case .tune: .tune(Tune.ID(owner))
        case .whistle: .whistle(Whistle.ID(owner))
        case .decoy: nil
        }
    }
}

/// A line, and how a segment lies along it.
struct Candidate: Sendable {
    var source: Source
    var alignment: Alignment

    var isPartial: Bool { source.kind == .whistle && tuned.tunes.partialOverlap.contains(alignment.overlap) }
}
