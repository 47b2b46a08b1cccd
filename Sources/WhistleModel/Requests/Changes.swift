import WhistleAudio
import WhistleSystem

/// What to change in a whistle; nil leaves a field as it is.
package struct WhistleEdit: RequestBody {
    package var genre: GenreName?
    package var comments: Comments?
    package var recorded: TypedDate?
    package var isPrivate: Bool?
    /// Refuses the edit unless the whistle still has this version.
    package var expectedVersion: Int?

    package enum CodingKeys: String, CodingKey, CaseIterable {
        case genre, comments, recorded
        case isPrivate = "private"
        case expectedVersion = "ifVersion"
    }

    package init() {}

    package var fields: [Whistle.Field] {
        let given: KeyValuePairs<Whistle.Field, Bool> = [
            .genre: genre != nil, .comments: comments != nil, .recorded: recorded != nil, .isPrivate: isPrivate != nil,
        ]
        return given.filter(\.value).map(\.key)
    }
}

/// How a whistle's question is closed.
package enum Resolution: RequestBody {
    /// Under the title, if there is one, and else under the suggestion's own words.
    case accept(Suggestion.ID, title: SongTitle? = nil)
    case name(SongTitle)

    package enum CodingKeys: CodingKey, CaseIterable { case suggestionId, title }

    package init(from decoder: any Decoder) throws {
        let suggestion: Suggestion.ID? = try decoder.member(ifPresent: "suggestionId")
        let title: SongTitle? = try decoder.member(ifPresent: "title").map { try SongTitle($0, noun: "title") }
        guard let resolution = Resolution(accepting: suggestion, title: title) else {
            throw WhistleError.usage("give \"suggestionId\", \"title\" or both")
        }
        self = resolution
    }

    /// Nil if both are.
    package init?(accepting suggestion: Suggestion.ID?, title: SongTitle?) {
        guard let resolution = suggestion.map({ Self.accept($0, title: title) }) ?? title.map(Self.name) else {
            return nil
        }
        self = resolution
    }

    package func encode(to encoder: any Encoder) throws {
        var fields: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
        switch self {
        case .accept(let suggestion, let title):
            try fields.encode(suggestion, forKey: .suggestionId)
            try fields.encodeIfPresent(title, forKey: .title)
        case .name(let title): try fields.encode(title, forKey: .title)
        }
    }
}

/// What a whistle is not: a suggestion's song, or a title.
package struct RejectionChange: RequestBody {
    package let suggestionID: Suggestion.ID?
    package let title: SongTitle?
    /// Takes the rejection back.
    @OmittedWhenFalse package var undoes: Bool

    package enum CodingKeys: String, CodingKey, CaseIterable {
        case suggestionID = "suggestionId"
        case title
        case undoes = "undo"
    }

    package init(suggestionID: Suggestion.ID?, title: SongTitle?, undoes: Bool) {
        self.suggestionID = suggestionID
        self.title = title
        self.undoes = undoes
    }
}

/// A guess at a whistle's song, or a remark on it.
package struct Guess: RequestBody {
    package let text: SongTitle
    package let uid: UID?

    package enum CodingKeys: CodingKey, CaseIterable { case text, uid }

    package init(text: SongTitle, uid: UID?) {
        self.text = text
        self.uid = uid
    }
}

/// The name that a record has in another store, and keeps in this one.
package struct UID: Sendable, TextCodable {
    package let description: String

    package init() { description = Random.uid() }

    package init(_ typed: String) throws(WhistleError) {
        guard (1...Limits.nameLength).contains(typed.utf8.count) else { throw .usage("\"uid\" is not a uid") }
        description = typed
    }
}

package struct NewGenre: RequestBody {
    package let name: GenreName

    package enum CodingKeys: CodingKey, CaseIterable { case name }

    package init(name: GenreName) { self.name = name }
}

/// Whom to invite, or to revoke.
package struct NamedPerson: RequestBody {
    package let name: String

    package enum CodingKeys: CodingKey, CaseIterable { case name }

    package init(_ person: PersonName) { name = person.description }
}

/// What a person says about a new whistle.
package struct WhistleDetails: Sendable, Codable {
    /// Nil is the genre Unknown.
    package var genre: GenreName?
    /// Nil is the title in the recording's tags.
    package var comments: Comments?
    package var isPrivate: Bool
    package var uid: UID?
    /// The same for all whistles of one import, of which a follower hears once.
    package var batch: UID?

    private enum CodingKeys: String, CodingKey {
        case genre, comments, uid
        case isPrivate = "private"
    }

    package init(genre: GenreName?, comments: Comments?, isPrivate: Bool) {
        self.genre = genre
        self.comments = comments
        self.isPrivate = isPrivate
    }

    package init(_ given: QueryItems) throws(WhistleError) {
        // Here alone an empty value is not taken for an absent one: `?private` must not publish.
        guard !given.pairs.contains(where: { $0 == ("private", "") }) else {
            throw .usage("private must be true or false")
        }
        try self.init(
            genre: given.checked("genre"), comments: given.checked("comments"),
            isPrivate: given.flag("private") ?? false)
        uid = try given.checked("uid")
        batch = try given.checked("batch")
    }

    package var parameters: QueryItems {
        // An empty field would count as absent.
        let comments: String? = comments.map { $0.text.isEmpty ? " " : $0.text }
        return ["genre": genre, "comments": comments, "private": isPrivate, "uid": uid, "batch": batch]
    }
}

/// The part of a whistle that is to become a new one.
package struct Cut: RequestBody {
    package let at: Double?
    /// Nil goes to the end.
    package let seconds: Double?

    package enum CodingKeys: CodingKey, CaseIterable { case at, seconds }

    package init(at: Double?, seconds: Double?) {
        self.at = at
        self.seconds = seconds
    }

    package var part: AudioPart {
        get throws(WhistleError) {
            guard at ?? 0 >= 0, seconds ?? 1 > 0 else {
                throw .usage("a clip starts at 0 or later, and lasts more than 0 seconds")
            }
            return AudioPart(start: at ?? 0, length: seconds)
        }
    }
}

// Requests about several records at once, which change all of them or none.

/// Some whistles, or some notifications.
package struct Selection<Record>: RequestBody {
    package let ids: [Identifier<Record>]

    package enum CodingKeys: CodingKey, CaseIterable { case ids }

    package init(ids: [Identifier<Record>]) { self.ids = ids }
}

package struct BatchEdit: RequestBody {
    package let ids: [Whistle.ID]
    package let edit: Strict<WhistleEdit>

    package enum CodingKeys: CodingKey, CaseIterable { case ids, edit }

    package init(ids: [Whistle.ID], edit: WhistleEdit) {
        self.ids = ids
        self.edit = Strict(edit)
    }
}

/// Genres to follow, or to leave.
package struct SubscriptionChange: RequestBody {
    package let genres: [GenreName]?
    /// Every genre, and those that are added later.
    @OmittedWhenFalse package var coversAll: Bool
    package let isFollowed: Bool

    package enum CodingKeys: String, CodingKey, CaseIterable {
        case genres
        case coversAll = "all"
        case isFollowed = "subscribed"
    }

    package init(genres: [GenreName], coversAll: Bool = false, isFollowed: Bool) {
        self.genres = genres
        self.isFollowed = isFollowed
        self.coversAll = coversAll
    }
}
