/// The songs that a melody may be.
package struct Ranking: Sendable {
    /// One match for each song, best first.
    package let matches: [RankedMatch]
    /// Whether the first match is far enough ahead of every other melody to be trusted.
    package let isConfident: Bool
}

/// One song of a ranking, by its best-fitting entry.
package struct RankedMatch: Sendable {
    package let entry: MelodyLibrary.Entry
    /// From 0 to 1. It compares only within one ranking.
    package let score: Double
    /// Seconds into the entry at which the match begins.
    package let at: Double
}
