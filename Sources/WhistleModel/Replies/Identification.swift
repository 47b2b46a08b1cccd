/// The songs that a melody might be, best first.
package struct Identification: Sendable, Codable {
    package static let nothing: Identification = Identification(isConfident: false, matches: [])

    /// Whether the first match's score is high enough to be trusted.
    package let isConfident: Bool
    package let matches: [Match]
    /// The songs that cannot be recognised when they are played, until they are heard again.
    package var outdatedSongs: Int = 0

    private enum CodingKeys: String, CodingKey {
        case isConfident = "confident"
        case matches, outdatedSongs
    }

    package init(isConfident: Bool, matches: [Match]) {
        self.isConfident = isConfident
        self.matches = matches
    }

    package var answer: Match? { isConfident ? matches.first : nil }
}

/// An identification, with what was heard and what came of it.
package struct Identified: Sendable, Codable {
    package let identification: Identification
    package let curve: PitchCurve
    /// The suggestion that was made of a confident match, if one was asked for.
    package var suggestion: Suggestion?

    package init(identification: Identification, curve: PitchCurve) {
        self.identification = identification
        self.curve = curve
    }

    package init(from decoder: any Decoder) throws {
        identification = try Identification(from: decoder)
        curve = try PitchCurve(from: decoder)
        suggestion = try decoder.member(ifPresent: "suggestion")
    }

    package func encode(to encoder: any Encoder) throws {
        try curve.encode(to: encoder)
        try identification.adding(["suggestion": suggestion]).encode(to: encoder)
    }
}

extension WhistleError {
    package static let noMelodyHeard: WhistleError = WhistleError(.noMelody, "no melody heard", remedy: .singLonger)

    package static let emptyLibrary: WhistleError = WhistleError(
        .emptyLibrary, "there are no songs, tunes or solved whistles to compare with", remedy: .fillLibrary)
}

/// What was heard in a recording.
package struct PitchCurve: Sendable, Codable {
    /// MIDI semitones at even steps of time, nil in rests. Empty if no melody was heard.
    package let pitches: [Float?]
    /// The names of its first notes, such as `F♯4`.
    package let firstNotes: [String]

    package init(pitches: [Float?], firstNotes: [String]) {
        self.pitches = pitches
        self.firstNotes = firstNotes
    }
}

/// What a song can be known by.
package enum Clue: String, Sendable, Codable, CaseIterable {
    /// Its own recording, played aloud.
    case recording
    case melody
    case words
}

/// One song, by the song, written tune or solved whistle that fits best.
package struct Match: Sendable, Codable {
    package let title: String
    package let artist: String?
    /// The probability that this is the song.
    package let score: Double
    package var songID: Song.ID?
    package var tuneID: Tune.ID?
    package var whistleID: Whistle.ID?
    /// Seconds into the song, tune or whistle at which the match begins.
    package let at: Double
    /// What spoke for it.
    package var by: [Clue] = []
    /// The line of its lyrics or comments that fitted the query's words.
    package var line: String?
    /// The other entries with its name or its melody, best first.
    package var others: [Match] = []

    private enum CodingKeys: String, CodingKey {
        case title, score, artist, at, by, line, others
        case songID = "songId"
        case tuneID = "tuneId"
        case whistleID = "whistleId"
    }

    package init(title: String, artist: String?, score: Double, at: Double) {
        self.title = title
        self.artist = artist
        self.score = score.rounded(places: 3)
        self.at = at.rounded(places: 2)
    }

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

/// The tunes in a whole recording, in order.
package struct Timeline: Sendable, Codable {
    /// A stretch of the recording that holds one tune, however often it is played.
    package struct Passage: Sendable, Codable {
        /// Seconds into the recording.
        package let start: Double
        package let end: Double
        package let identification: Identification

        package init(seconds: Range<Double>, identification: Identification) {
            start = seconds.lowerBound.rounded(places: 2)
            end = seconds.upperBound.rounded(places: 2)
            self.identification = identification
        }

        package init(from decoder: any Decoder) throws {
            start = try decoder.member("start")
            end = try decoder.member("end")
            identification = try Identification(from: decoder)
        }

        package func encode(to encoder: any Encoder) throws {
            try identification.adding(["start": start, "end": end]).encode(to: encoder)
        }
    }

    package let passages: [Passage]

    package init(passages: [Passage]) { self.passages = passages }
}

/// The whistles that hold the same tune as another, best first.
package struct SimilarWhistles: Sendable, Codable {
    package struct Entry: Sendable, Codable {
        package let whistleID: Whistle.ID
        /// The probability that it holds the tune.
        package let score: Double
        /// Seconds into it at which the tune lies.
        package let at: Double

        private enum CodingKeys: String, CodingKey {
            case whistleID = "whistleId"
            case score, at
        }

        package init(whistleID: Whistle.ID, score: Double, at: Double) {
            self.whistleID = whistleID
            self.at = at.rounded(places: 2)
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

extension Identified {
    /// For one of many whistles. A failure that is not the whistle's own would meet the rest too, so it is thrown.
    package static func attempt(_ identify: () throws -> Identified) throws -> Result<Identified, WhistleError> {
        let outcome: Result<Identified, WhistleError> = Result(catching: identify).mapError(WhistleError.init)
        let own: [WhistleError.Code] = [.noMelody, .badFile, .missingTool, .storeDamaged, .notFound]
        if case .failure(let error) = outcome, !own.contains(error.code) { throw error }
        return outcome
    }
}
