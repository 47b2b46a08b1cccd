import WhistleCore

/// One song, by the recording, written tune or solved whistle that fits best.
package struct Match: Sendable, Codable {
    package let title: String
    /// From 0 to 1. It compares only within one identification.
    package let score: Double
    package let tuneID: Tune.ID?
    package let whistleID: Whistle.ID?
    package private(set) var songID: Song.ID?
    package private(set) var artist: String?
    /// Seconds into the recording, tune or whistle at which the match begins.
    package let at: Double
    /// The other entries with its name or its melody, best first. An older server sends none.
    package var others: [Match]? = []

    private enum CodingKeys: String, CodingKey {
        case title, score, artist, at, others
        case songID = "songId"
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

    package init(_ song: Song, score: Double, at: Double) {
        self.init(title: song.title, score: score, tuneID: nil, whistleID: nil, at: at)
        songID = song.id
        artist = song.artist
    }

    /// `Title – Artist`, or the title alone.
    package var fullTitle: String { Song.fullTitle(title, artist: artist) }
}

/// What the store can say about a whistle as soon as it is saved.
package struct Hints: Sendable, Codable {
    /// A confident match.
    package let match: Match?
    /// Unsolved whistles that sound like the same tune, best first.
    package let soundalikes: [Whistle.ID]

    package init(match: Match?, soundalikes: [Whistle.ID]) {
        self.match = match
        self.soundalikes = soundalikes
    }
}
