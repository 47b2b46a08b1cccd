import WhistleCore

/// A recording of a tune that someone wants named.
public struct Whistle: Identifiable, Equatable, Sendable {
    /// The answer to a whistle.
    public struct Solution: Equatable, Sendable {
        /// The name of the song.
        public let title: String
        /// The suggestion that was accepted; nil if the song was named directly, or the suggestion is deleted.
        public let suggestionID: Suggestion.ID?
        /// Who is credited.
        public let author: String
    }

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

    package let audioID: AudioID
}

extension Whistle: JSONRepresentable {
    /// The keys of its JSON shape, in order.
    package enum Field: String, CaseIterable, Sendable {
        case id, uid, genre, comments, author, created, recorded, duration, sampleRate, channels, source
        case isPrivate = "private"
        case version, suggestionCount, solution
    }

    package var json: JSON { json(of: Field.allCases) }

    /// Each field with what stands before its value.
    private static let openings: [(field: Field, text: String)] = Field.allCases.map {
        ($0, "\($0 == Field.allCases.first ? "{" : ",")\"\($0.rawValue)\":")
    }

    package func write(to writer: inout JSONWriter) {
        for (field, opening) in Self.openings {
            writer.write(verbatim: opening)
            writer.write(self[field])
        }
        writer.write(verbatim: "}")
    }

    package func json(of fields: [Field]) -> JSON { .members(fields.map { ($0.rawValue, self[$0]) }) }

    package subscript(field: Field) -> JSON {
        switch field {
        case .id: id.json
        case .uid: uid.json
        case .genre: genre.json
        case .comments: comments.json
        case .author: author.json
        case .created: created.json
        case .recorded: recorded.json
        case .duration: duration.rounded(places: 3).json
        case .sampleRate: sampleRate.json
        case .channels: channels.json
        case .source: source.json
        case .isPrivate: isPrivate.json
        case .version: version.json
        case .suggestionCount: suggestionCount.json
        case .solution: solution.json
        }
    }
}

extension Whistle.Solution: JSONRepresentable {
    package var json: JSON { .object(["title": title, "suggestionId": suggestionID, "author": author]) }
}
