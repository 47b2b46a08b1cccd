import WhistleCore

/// One song, by the written tune or the solved whistle that fits best.
package struct Match: Sendable, Codable {
    package let title: String
    /// From 0 to 1. It compares only within one identification.
    package let score: Double
    package let tuneID: Tune.ID?
    package let whistleID: Whistle.ID?
    /// Seconds into the tune or whistle at which the match begins.
    package let at: Double

    private enum CodingKeys: String, CodingKey {
        case title, score, at
        case tuneID = "tuneId"
        case whistleID = "whistleId"
    }

    package init(title: String, score: Double, tuneID: Tune.ID?, whistleID: Whistle.ID?, at: Double) {
        self.title = title
        self.score = score.rounded(places: 3)
        self.tuneID = tuneID
        self.whistleID = whistleID
        self.at = at.rounded(places: 2)
    }
}
