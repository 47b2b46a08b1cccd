import WhistleCore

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
