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

    /// Writes the shape that `whistle list --json` prints.
    public func encode(to encoder: any Encoder) throws { try encode(Field.allCases, to: encoder) }

    /// Its JSON with only these keys.
    package func selecting(_ fields: [Field]) -> some Encodable { Fields(whistle: self, fields: fields) }

    /// A field as plain text; nil where JSON has null. A solution is its title.
    package subscript(field: Field) -> String? {
        switch field {
        case .id: id.description
        case .uid: uid
        case .genre: genre
        case .comments: comments
        case .author: author
        case .created: created.description
        case .recorded: recorded?.description
        case .duration: duration.rounded(places: 3).description
        case .sampleRate: sampleRate.description
        case .channels: channels.description
        case .source: source
        case .isPrivate: isPrivate.description
        case .version: version.description
        case .suggestionCount: suggestionCount.description
        case .solution: solution?.title
        }
    }

    private struct Fields: Encodable {
        let whistle: Whistle
        let fields: [Field]

        func encode(to encoder: any Encoder) throws { try whistle.encode(fields, to: encoder) }
    }

    /// Lists are long, so this gives the encoder strings and numbers, which it takes without a look at their type.
    private func encode(_ fields: [Field], to encoder: any Encoder) throws {
        var object: KeyedEncodingContainer<Field> = encoder.container(keyedBy: Field.self)
        for field in fields {
            switch field {
            case .id: try object.encode(id.rawValue, forKey: field)
            case .duration: try object.encode(duration.rounded(places: 3), forKey: field)
            case .sampleRate: try object.encode(sampleRate, forKey: field)
            case .channels: try object.encode(channels, forKey: field)
            case .isPrivate: try object.encode(isPrivate, forKey: field)
            case .version: try object.encode(version, forKey: field)
            case .suggestionCount: try object.encode(suggestionCount, forKey: field)
            case .solution: try object.encodeIfPresent(solution, forKey: field)
            default: try object.encodeIfPresent(self[field], forKey: field)
            }
        }
    }
}

/// The ending that suits a recording's bytes. It becomes part of file names, so whether it comes from a store, a server
/// or an export, it is a few letters and digits alone.
package struct FileEnding: Equatable, Sendable, TextCodable {
    package let description: String

    package init(_ typed: String) throws(WhistleError) {
        guard (1...8).contains(typed.count), typed.allSatisfy(\.isASCIILetterOrDigit) else {
            throw .usage("\(typed.quoted) is not a file ending")
        }
        description = typed
    }

    /// A damaged one counts as `bin`, so that the bytes can still be had.
    package init(stored ending: String?) { description = ending.flatMap { try? Self($0) }?.description ?? "bin" }
}

/// Someone's guess at the song in a whistle.
public struct Suggestion: Identifiable, Equatable, Sendable, Codable {
    /// Its number in this store.
    public let id: Identifier<Suggestion>
    /// A random name that stays the same across stores.
    public let uid: String
    /// The whistle that it is about.
    public let whistleID: Whistle.ID
    /// The guess.
    public let text: String
    /// Who made it.
    public let author: String
    /// Whether that was a guest, whose name says so too.
    @OmittedWhenFalse package private(set) var isGuest: Bool
    /// When it was stored.
    public let created: Timestamp
    /// Whether the whistle's author has said that this is not the song.
    @OmittedWhenFalse package private(set) var isRejected: Bool
    /// Whether it is a question or an answer, and no guess. Remarks are kept, found and deleted as guesses are.
    @OmittedWhenFalse package private(set) var isRemark: Bool

    private enum CodingKeys: String, CodingKey {
        case id, uid, text, author, created
        case isRejected = "rejected"
        case isRemark = "remark"
        case isGuest = "guest"
        case whistleID = "whistleId"
    }

    package init(
        id: Suggestion.ID, uid: String, whistleID: Whistle.ID, text: String, author: String, isGuest: Bool,
        created: Timestamp, isRejected: Bool, isRemark: Bool
    ) {
        self.id = id
        self.uid = uid
        self.whistleID = whistleID
        self.text = text
        self.author = author
        self.created = created
        self.isGuest = isGuest
        self.isRejected = isRejected
        self.isRemark = isRemark
    }

    /// Whether it is a guess at this title, however that is spelt.
    package func guesses(_ title: String) -> Bool { !isRemark && text.folded == title.folded }
}
