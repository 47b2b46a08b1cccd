import WhistleModel
import WhistleStore
import WhistleSystem

/// The names in a store, and who may sign in to its server.
package struct Roster: Sendable {
    let store: Store

    static func newToken() -> String { Random.hex(bytes: 32) }

    /// Makes a link for `person`; earlier links of theirs keep working. An address that is given is remembered.
    package func invite(_ person: PersonName, at address: ServerAddress?, mayExist: Bool, asHost isHost: Bool = false)
        throws -> Invitation
    {
        let token: String = Self.newToken()
        return try store.write { database in
            if !mayExist { try requireNew(person, in: database) }
            try database.insertInvitation(for: person, tokenHash: SHA256.hash(token.utf8), asHost: isHost)
            if let address { try database.set(.url, to: address.description) }
            let name: String = try database.storedName(of: person) ?? person.description
            return Invitation(name: name, token: token, address: try database.linkAddress(near: nil))
        }
    }

    /// Makes a link that works once, for a name that is not in the store, or with nil for another device of its maker's.
    ///
    /// It ends with the invitation whose token is `maker`.
    package func inviteOnce(_ newcomer: PersonName?, maker: String, near address: ServerAddress) throws -> Invitation {
        let token: String = Self.newToken()
        let makerHash: [UInt8] = SHA256.hash(maker.utf8)
        return try store.write { database in
            guard let making = try database.invitee(tokenHash: makerHash) else {
                throw WhistleError(.forbidden, "your invitation has been revoked")
            }
            if let newcomer { try requireNew(newcomer, in: database) }
            try database.insertJoinLink(tokenHash: SHA256.hash(token.utf8), for: newcomer, maker: makerHash)
            return Invitation(
                name: (newcomer ?? making).description, token: token, address: try database.linkAddress(near: address))
        }
    }

    /// Whom the token of a link that works once would let in.
    package func joinLink(withToken token: String) throws -> JoinLink? {
        try store.read { try $0.joinLink(tokenHash: SHA256.hash(token.utf8)) }
    }

    /// Trades such a token for a secret that its maker never sees; nil if it is no such token, or has been used.
    package func join(withToken token: String) throws -> Joined? {
        let secret: String = Self.newToken()
        return try store.write { database in
            guard let link = try database.joinLink(tokenHash: SHA256.hash(token.utf8)) else { return nil }
            try database.tradeJoinLink(tokenHash: SHA256.hash(token.utf8), forSecret: SHA256.hash(secret.utf8))
            return Joined(name: link.name, token: secret, isNew: link.isNew)
        }
    }

    private func requireNew(_ person: PersonName, in database: Database) throws {
        guard !person.readsAsGuest else {
            throw WhistleError.usage(
                "\(person.description.quoted) would be taken for a guest", remedy: "Choose another name.")
        }
        guard let known = try database.storedName(of: person) else { return }
        throw WhistleError(
            .conflict, "\(known) is in the store, and a link opens their private whistles", remedy: .inviteExisting)
    }

    /// Where people reach the server, if the owner has said.
    package func address() throws -> ServerAddress? { try store.read { try $0.address(.url) } }

    /// Notes where a server listens, for the links that are made while the owner has given no address.
    /// It creates no store.
    package func noteListening(at address: ServerAddress) throws {
        let isNew: Bool = try store.read { try $0.address(.listening) ?? .local }.description != address.description
        guard isNew, FileSystem.exists(store.path) else { return }
        try store.write { try $0.set(.listening, to: address.description) }
    }

    package func hasHostLink(_ person: PersonName) throws -> Bool { try store.read { try $0.hasHostLink(person) } }

    /// Whose token this is; nil if it was never given out or has been revoked. A new secret's first use ends its link.
    package func invitee(withToken token: String) throws -> PersonName? {
        let hash: [UInt8] = SHA256.hash(token.utf8)
        let (known, isNewSecret): (PersonName?, Bool) = try store.read { database in
            let known: PersonName? = try database.invitee(tokenHash: hash)
            return (known, try known == nil && database.joinLink(secretHash: hash) != nil)
        }
        guard isNewSecret else { return known }
        return try store.write { database in
            try database.completeJoining(secretHash: hash)
            return try database.invitee(tokenHash: hash)
        }
    }

    /// The whistle that a guest's token opens; nil if it was never given out or has ended.
    package func sharedWhistle(withToken token: String) throws -> Whistle.ID? {
        try store.read { try $0.sharedWhistle(tokenHash: SHA256.hash(token.utf8)) }
    }

    /// Renames someone whom `viewer` can see, or merges them into someone else. Returns whether it was a merge.
    package func rename(_ old: PersonName, to new: PersonName, as viewer: PersonName) throws -> Bool {
        try store.write { database in
            let names: [String] = try database.people(for: viewer).map(\.name)
            guard names.contains(where: old.isNamed) else {
                throw WhistleError(
                    .notFound, "nobody in the store is called \(old.description.quoted)", remedy: .listPeople
                )
                .suggesting(old.description.nearest(among: names))
            }
            try database.rename(old, to: new)
            return old != new && names.contains(where: new.isNamed)
        }
    }
}

extension Database {
    /// What a link starts with: the owner's address, else the one that its maker came by, else where a server listened.
    func linkAddress(near used: ServerAddress?) throws -> ServerAddress {
        try address(.url) ?? used ?? address(.listening) ?? .local
    }
}
