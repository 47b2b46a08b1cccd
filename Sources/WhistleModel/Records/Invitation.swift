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

/// The link of an invitation, taken apart.
package struct InvitationLink: Sendable {
    package let address: ServerAddress
    package let token: String

    /// An error never quotes the text, which may hold a token.
    package init(_ typed: String) throws(WhistleError) {
        // A mail program puts brackets around a link, and a sentence a full stop after it.
        let link: String = String(typed.drop { !$0.isLetter }.prefix { $0 != "?" && $0 != "#" })
        guard let marker = link.ranges(of: Invitation.pathPrefix).last,
            let address = try? ServerAddress(String(link[..<marker.lowerBound])),
            case let token = link[marker.upperBound...].prefix(while: { $0.isLetter || $0.isNumber }), !token.isEmpty
        else {
            throw .usage(
                "that is not an invitation link",
                remedy: "One looks like https://tunes.example.org\(Invitation.pathPrefix)TOKEN.")
        }
        self.address = address
        self.token = String(token)
    }
}
