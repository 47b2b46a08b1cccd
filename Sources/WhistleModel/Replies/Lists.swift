// A list is sent inside an object, so that a later release can say more beside it.

package struct WhistleList: Sendable, Codable {
    package let whistles: [Whistle]

    package init(whistles: [Whistle]) { self.whistles = whistles }
}

package struct SuggestionList: Sendable, Codable {
    package let suggestions: [Suggestion]

    package init(suggestions: [Suggestion]) { self.suggestions = suggestions }
}

package struct NoticeList: Sendable, Codable {
    package let notifications: [Notice]

    package init(notifications: [Notice]) { self.notifications = notifications }
}

package struct GenreList: Sendable, Codable {
    package let genres: [GenreSummary]

    package init(genres: [GenreSummary]) { self.genres = genres }
}

/// The names of the genres that someone follows.
package struct Subscriptions: Sendable, Codable {
    package let genres: [String]
    /// Whether they follow each genre that is added.
    @OmittedWhenFalse package var followsNew: Bool

    private enum CodingKeys: String, CodingKey {
        case genres
        case followsNew = "all"
    }

    package init(genres: [String], followsNew: Bool) {
        self.genres = genres
        self.followsNew = followsNew
    }
}

package struct PersonList: Sendable, Codable {
    package let people: [Person]

    package init(people: [Person]) { self.people = people }
}

package struct Deleted<Record>: Sendable, Codable {
    package let deleted: [Identifier<Record>]

    package init(deleted: [Identifier<Record>]) { self.deleted = deleted }
}

package struct InviteeList: Sendable, Codable {
    package let invitations: [Invitee]

    package init(invitations: [Invitee]) { self.invitations = invitations }
}

/// Some whistles of a list.
public struct WhistlePage: Equatable, Sendable, Codable {
    /// The whistles, in the list's order.
    public let whistles: [Whistle]
    /// The cursor for the next page; nil on the last.
    public let next: String?

    package init(whistles: [Whistle], next: String?) {
        self.whistles = whistles
        self.next = next
    }
}
