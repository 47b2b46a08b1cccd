/// How to identify a recording.
package struct IdentifyRequest: Sendable {
    package static let defaultLimit: Int = 10

    package var listening: Listening
    /// The most songs to rank.
    package var limit: Int
    /// What the person remembers of the lyrics or the title.
    package var words: String?
    package var filter: SongFilter = .everything
    /// Titles that it is known not to be.
    package var rejected: [String] = []

    package init(listening: Listening = .opening, limit: Int = defaultLimit) {
        self.listening = listening
        self.limit = limit
    }

    package init(_ given: QueryItems) throws(WhistleError) {
        listening = try Listening(at: given.seconds("at"), seconds: given.seconds("seconds"))
        limit = try given.count("limit") ?? Self.defaultLimit
        words = try given["words"].map { text throws(WhistleError) in try SearchWords(text).text }
        filter = try SongFilter(artist: given["artist"], years: given["year"])
        rejected = try given.all("not").map { text throws(WhistleError) in try SongTitle(text, noun: "title").text }
    }

    package var parameters: QueryItems {
        let years: String? = filter.years.map { "\($0.lowerBound)-\($0.upperBound)" }
        let single: QueryItems = [
            "at": min(listening.start, Limits.recordingSeconds), "seconds": listening.seconds, "limit": limit,
            "words": words, "artist": filter.artist, "year": years,
        ]
        return single + QueryItems(pairs: rejected.map { ("not", $0) })
    }
}

/// What of a recording to listen to.
package struct Listening: Equatable, Sendable {
    /// The first half minute of melody, wherever it lies.
    package static let opening: Listening = Listening(start: 0, seconds: nil)
    /// A longer query would take more memory and time, and name nothing that a shorter one does not.
    package static let longestSeconds: Double = 600

    package let start: Double
    /// Seconds of the recording; nil for as many as hold half a minute of melody.
    package let seconds: Double?
}

extension Listening {
    package init(at start: Double?, seconds: Double?) throws(WhistleError) {
        guard seconds ?? 0 <= Self.longestSeconds else {
            throw WhistleError(
                .usage, "identify listens to at most \(Int(Self.longestSeconds)) seconds", remedy: .chooseAPart)
        }
        self.init(start: start ?? 0, seconds: seconds)
    }
}
