import WhistleModel
import WhistleStore
import WhistleSystem

/// The names in a store, and who may sign in to its server.
package struct Roster: Sendable {
    static let tokenBytes: Int = 32

    let store: Store

    /// Makes a link for `person`; earlier links of theirs keep working. An address that is given is remembered.
    /// If none ever was, the link starts with `fallback`.
    package func invite(
        _ person: PersonName, at address: ServerAddress?, near fallback: ServerAddress = .local, mayExist: Bool,
        asHost isHost: Bool = false
    ) throws -> Invitation {
        guard mayExist || !person.readsAsGuest else {
            throw WhistleError.usage(
                "\(person.description.quoted) would be taken for a guest", remedy: "Choose another name.")
        }
        let token: String = Random.hex(bytes: Self.tokenBytes)
        return try store.write { database in
            let known: String? = try database.storedName(of: person)
            if let known, !mayExist {
                throw WhistleError(
                    .conflict, "\(known) is in the store, and a link opens their private whistles",
                    remedy: .inviteExisting)
            }
            try database.insertInvitation(for: person, tokenHash: SHA256.hash(token.utf8), asHost: isHost)
            if let address { try database.setServerAddress(address) }
            let base: ServerAddress = try database.serverAddress() ?? fallback
            return Invitation(name: known ?? person.description, token: token, address: base)
        }
    }

    /// Where people reach the server, if the owner has said.
    package func address() throws -> ServerAddress? { try store.read { try $0.serverAddress() } }

    package func invitees() throws -> [Invitee] { try store.read { try $0.invitees() } }

    package func isHost(_ person: PersonName) throws -> Bool { try store.read { try $0.isHost(person) } }

    /// Ends every link of `person` at once, and returns how many there were. Their guest links end too, which would
    /// still let them write. What they stored stays.
    package func revoke(_ person: PersonName) throws -> Int {
        try store.write { database in
            let count: Int = try database.deleteInvitations(of: person)
            guard count > 0 else {
                throw WhistleError(
                    .notFound, "\(person.description.quoted) has no invitation", remedy: .listInvitations)
            }
            try database.deleteGuestLinks(by: person)
            return count
        }
    }

    /// Whose token this is; nil if it was never given out or has been revoked.
    package func invitee(withToken token: String) throws -> PersonName? {
        try store.read { try $0.invitee(tokenHash: SHA256.hash(token.utf8)) }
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
