/// How a passage lies along a line.
struct Alignment: Sendable {
    /// Semitones of error for each unit of the passage's weight, penalties included.
    var cost: Float
    /// The rows of the passage that fall within the line.
    var rows: Range<Int>
    /// The ticks of the line that they fall on.
    var ticks: Range<Int>
    /// What the line's pitch exceeds the passage's by, on average, in the steps of `Aligner`.
    var key: Int
    /// The line's pitch at each of `rows`.
    var pitches: [Int16]
    /// The share of the passage's weight in `rows`.
    var overlap: Float
}

/// A line of the table, and how a passage lies along it.
struct Candidate: Sendable {
    var item: Int
    var alignment: Alignment
}
