import WhistleCore

/// A recording of a tune that someone wants named.
public struct Whistle: Identifiable, Equatable, Sendable, Codable {
    /// The answer to a whistle.
    public struct Solution: Equatable, Sendable, Codable {
        /// The name of the song.
        public let title: String
        /// The suggestion that was accepted; nil if the song was named directly, or the suggestion is deleted.
        public let suggestionID: Suggestion.ID?
        /// Who is credited.
        public let author: String
        @OmittedWhenFalse package private(set) var isGuest: Bool

        private enum CodingKeys: String, CodingKey {
            case title, author
            case isGuest = "guest"
            case suggestionID = "suggestionId"
        }

        package init(title: String, suggestionID: Suggestion.ID?, author: String, isGuest: Bool = false) {
            self.title = title
            self.suggestionID = suggestionID
            self.author = author
            self.isGuest = isGuest
        }
    }

    /// The keys of its JSON shape.
    package enum Field: String, CodingKey, CaseIterable {
        case id, uid, genre, comments, author, created, recorded, duration, sampleRate, channels, source
        case isPrivate = "private"
        case version, suggestionCount, solution
    }

    private typealias CodingKeys = Field

    /// Its number in this store.
    public let id: Identifier<Whistle>
    /// A random name that stays the same across stores.
    public let uid: String
    /// The name of its genre.
    public let genre: String
    /// What its author said about it; possibly empty.
    public let comments: String
    /// Who stored it.
    public let author: String
    /// When it was stored.
    public let created: Timestamp
    /// When the sound was made, if that is known.
    public let recorded: Timestamp?
    /// Its length in seconds.
    public let duration: Double
    /// Frames a second.
    public let sampleRate: Int
    /// 1 for mono, 2 for stereo.
    public let channels: Int
    /// The name of the file that it came from, if it came from one.
    public let source: String?
    /// Whether it exists only for its author.
    public let isPrivate: Bool
    /// Starts at 1 and rises with each edit and solve.
    public let version: Int
    /// How many suggestions it has.
    public let suggestionCount: Int
    /// Its answer, once it has one.
    public let solution: Solution?

    package init(
        id: Whistle.ID, uid: String, genre: String, comments: String, author: String, created: Timestamp,
        recorded: Timestamp?, duration: Double, sampleRate: Int, channels: Int, source: String?, isPrivate: Bool,
        version: Int, suggestionCount: Int, solution: Solution?
    ) {
        self.id = id
        self.uid = uid
        self.genre = genre
        self.comments = comments
        self.author = author
        self.created = created
        self.recorded = recorded
        self.duration = duration
        self.sampleRate = sampleRate
        self.channels = channels
        self.source = source
        self.isPrivate = isPrivate
        self.version = version
        self.suggestionCount = suggestionCount
        self.solution = solution
    }

    /// Whether to name this whistle after `origin` would show everyone what only a private whistle says.
    package func wouldPublishSolution(of origin: Whistle?) -> Bool { origin?.isPrivate == true && !isPrivate }
}
