import WhistleSystem

/// A personal sign-in link. Its token is shown once and stored only as a hash.
package struct Invitation: Sendable, JSONRepresentable {
    /// The path of a link, before its token.
    package static let pathPrefix: String = "/join/"

    package let name: String
    package let token: String
    package let address: ServerAddress

    package var url: String { address.text + Self.pathPrefix + token }

    package var json: JSON { .object(["name": name, "token": token, "url": url]) }
}

/// Where other people reach the server: `https://tunes.example.org`.
package struct ServerAddress: Sendable {
    package static let local: ServerAddress = ServerAddress(text: "http://127.0.0.1:8080")

    /// Without a slash at its end.
    package let text: String

    /// Whether it leads only to the device that opens it.
    package var isLoopback: Bool {
        let host: String = text.drop { $0 != "/" }.dropFirst(2).lowercased()
        let name: Substring = host.prefix { $0 != ":" && $0 != "/" }
        return name == "localhost" || name == "0.0.0.0" || name.hasPrefix("127.") || host.hasPrefix("[::1]")
    }
}

extension ServerAddress {
    package init(_ typed: String) throws(WhistleError) {
        var address: String = typed.trimmed
        while address.hasSuffix("/") { address.removeLast() }
        let hasScheme: Bool = ["http://", "https://"].contains { address.lowercased().hasPrefix($0) }
        guard hasScheme, address.utf8.count <= Limits.titleLength,
            !address.unicodeScalars.contains(where: { $0.isObeyed || " ?#".unicodeScalars.contains($0) })
        else {
            throw .usage("\(typed.quoted) is not a web address", remedy: "Write it as https://tunes.example.org.")
        }
        text = address
    }
}

extension Whistler {
    private static let tokenBytes: Int = 32

    /// Makes a link for `guest`; earlier links of theirs keep working. An address that is given is remembered.
    package func invite(_ guest: PersonName, at address: ServerAddress?, mayExist: Bool) throws -> Invitation {
        let token: String = Random.hex(bytes: Self.tokenBytes)
        return try store.write { database in
            let known: String? = try database.storedName(of: guest)
            if let known, !mayExist {
                throw WhistleError(
                    .conflict, "\(known) is in the store, and a link opens their private whistles",
                    remedy: "Add --existing if it is for that person, or choose another name.")
            }
            try database.insertInvitation(for: guest, tokenHash: SHA256.hash(token.utf8))
            if let address { try database.setInvitationBase(address.text) }
            let base: ServerAddress = try database.invitationBase().map { ServerAddress(text: $0) } ?? .local
            return Invitation(name: known ?? guest.description, token: token, address: base)
        }
    }

    package func guests() throws -> [Guest] { try store.read { try $0.guests() } }

    /// Ends every link of `guest` at once, and returns how many there were. What they stored stays.
    package func revoke(_ guest: PersonName) throws -> Int {
        try store.write { database in
            let count: Int = try database.deleteInvitations(of: guest)
            guard count > 0 else {
                throw WhistleError(
                    .notFound, "\(guest.description.quoted) has no invitation",
                    remedy: "`whistle invite --list` shows who has.")
            }
            return count
        }
    }

    /// Whose token this is; nil if it was never given out or has been revoked.
    package func guest(withToken token: String) throws -> PersonName? {
        try store.read { try $0.guest(tokenHash: SHA256.hash(token.utf8)) }
    }
}
