import WhistleSystem

/// The songs that a melody may be.
package struct Ranking: Sendable {
    /// One match for each song, best first.
    package let matches: [RankedMatch]
    /// Whether the first match is far enough ahead of every other melody to be trusted.
    package let isConfident: Bool
}

/// One song of a ranking, by the best-fitting of its entries with the most meaningful title.
package struct RankedMatch: Sendable {
    package let entry: MelodyLibrary.Entry
    /// About 0 for the best chance fits in the library, and 0.3 or more for a good match.
    package let strength: Float
    /// Seconds into the entry at which the match begins.
    package let at: Double
    /// The other entries with its name or its melody, best first.
    package internal(set) var others: [RankedMatch] = []

    /// From 0 to 1. It compares only within one ranking.
    package var score: Double { Self.score(strength: strength) }

    /// A chance fit scores about 0.25, and a confident one above 0.7.
    package static func score(strength: Float) -> Double { 1 / (1 + Double.exp(1 - 5 * Double(strength))) }
}
