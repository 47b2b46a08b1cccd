import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    package func share(_ id: Whistle.ID) throws -> GuestLink { try share(id, near: .local) }

    /// The link starts with the address that the owner gave, and else with `address`.
    package func share(_ id: Whistle.ID, near address: ServerAddress) throws -> GuestLink {
        let token: String = Random.hex(bytes: Roster.tokenBytes)
        return try store.write { database in
            let whistle: Whistle = try ownWhistle(id, in: database)
            guard !whistle.isPrivate else {
                throw WhistleError(.conflict, "whistle \(id) is private, so it can have no guests", remedy: .makePublic)
            }
            try database.insertGuestLink(to: whistle, tokenHash: SHA256.hash(token.utf8))
            return GuestLink(token: token, address: try database.serverAddress() ?? address)
        }
    }

    package func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID> {
        Revoked(id, links: try store.write { try $0.deleteGuestLinks(to: ownWhistle(id, in: $0)) })
    }
}
