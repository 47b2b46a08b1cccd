/// A personal sign-in link. Its token is shown once and stored only as a hash.
package struct Invitation: Sendable, Codable {
    /// The path of a link, before its token.
    package static let pathPrefix: String = "/join/"

    package let name: String
    package let token: String
    package let url: String

    package init(name: String, token: String, address: ServerAddress) {
        self.name = name
        self.token = token
        url = address.description + Self.pathPrefix + token
    }
}

/// The secret that a link which works once was traded for.
package struct Joined: Sendable, Codable {
    package let name: String
    package let token: String
    /// False if the link was made on another device of theirs, which sees what this one does.
    package let isNew: Bool

    private enum CodingKeys: String, CodingKey {
        case name, token
        case isNew = "new"
    }

    package init(name: String, token: String, isNew: Bool) {
        self.name = name
        self.token = token
        self.isNew = isNew
    }
}

/// Someone who can sign in to the server.
package struct Invitee: Equatable, Sendable, Codable {
    package let name: String
    /// When their latest link was made.
    package let created: Timestamp
    package let linkCount: Int
    @OmittedWhenFalse package private(set) var isHost: Bool

    private enum CodingKeys: String, CodingKey {
        case name, created
        case linkCount = "links"
        case isHost = "host"
    }

    package init(name: String, created: Timestamp, linkCount: Int, isHost: Bool) {
        self.name = name
        self.created = created
        self.linkCount = linkCount
        self.isHost = isHost
    }
}

/// A link that opens one whistle to anyone. Its token is shown once and stored only as a hash.
package struct GuestLink: Sendable, Codable {
    /// The path of a link, before its token.
    package static let pathPrefix: String = "/guest/"

    package let token: String
    package let url: String

    package init(token: String, address: ServerAddress) {
        self.token = token
        url = address.description + Self.pathPrefix + token
    }
}

/// Whose links were ended, a person's or a whistle's, and how many.
package struct Revoked<Subject: Codable & Sendable>: Sendable, Codable {
    package let revoked: Subject
    package let links: Int

    package init(_ revoked: Subject, links: Int) {
        self.revoked = revoked
        self.links = links
    }
}

/// A guess by a guest, under a name that they typed.
package struct GuestGuess: RequestBody {
    package let text: SongTitle
    package let name: String

    package enum CodingKeys: CodingKey, CaseIterable { case text, name }
}

/// What a client needs to know before it does anything: who it is, and what the server takes.
package struct Session: Sendable, Codable {
    package struct Sizes: Sendable, Codable {
        let uploadBytes: Int
        var commentsLength: Int = Limits.commentsLength
        var titleLength: Int = Limits.titleLength
    }

    /// Nil for a stranger.
    package let name: String?
    @OmittedWhenFalse package private(set) var isHost: Bool
    package let isPublic: Bool
    package let genres: [String]
    package let limits: Sizes
    package let version: String
    /// Rises with each release that adds routes.
    private var api: Int = 3

    private enum CodingKeys: String, CodingKey {
        case name, genres, limits, version, api
        case isHost = "host"
        case isPublic = "public"
    }

    package init(name: String?, isHost: Bool, isPublic: Bool, genres: [String], uploadBytes: Int) {
        self.name = name
        self.isPublic = isPublic
        self.genres = genres
        limits = Sizes(uploadBytes: uploadBytes)
        version = Release.version
        self.isHost = isHost
    }
}
