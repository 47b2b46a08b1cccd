import WhistleCore

/// The whistles that hold the same tune as another, best first.
package struct SimilarWhistles: Sendable, Codable {
    package struct Entry: Sendable, Codable {
        package let whistleID: Whistle.ID
        /// From 0 to 1.
        package let score: Double

        private enum CodingKeys: String, CodingKey {
            case whistleID = "whistleId"
            case score
        }

        package init(whistleID: Whistle.ID, score: Double) {
            self.whistleID = whistleID
            self.score = score.rounded(places: 3)
        }
    }

    package let similar: [Entry]

    package init(similar: [Entry]) { self.similar = similar }
}

/// For each tune that several whistles hold, those whistles.
package struct SimilarGroups: Sendable, Codable {
    package let groups: [[Whistle.ID]]

    package init(groups: [[Whistle.ID]]) { self.groups = groups }
}
