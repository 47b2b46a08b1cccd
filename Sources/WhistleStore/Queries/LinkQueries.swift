import WhistleModel

/// Whom a link that works once lets in.
package struct JoinLink: Sendable {
    package let name: String
    /// False if it adds a device.
    package let isNew: Bool
    fileprivate let maker: [UInt8]
}

/// What the store keeps about its server.
package enum Setting: String {
    /// The address that links start with, if the owner gave one.
    case url
    /// Where a server last listened.
    case listening
    case pushKey = "push_key"
}

extension Database {
    package func insertInvitation(for person: PersonName, tokenHash: [UInt8], asHost isHost: Bool) throws {
        try execute(
            """
            INSERT INTO invitation (token_hash, person_id, created, host)
            VALUES (\(tokenHash), \(personID(person)), \(Timestamp.now), \(isHost))
            """)
    }

    package func invitee(tokenHash: [UInt8]) throws -> PersonName? {
        try rows(
            "SELECT p.name, i.host, i.limited FROM invitation i JOIN person p ON p.id = i.person_id WHERE i.token_hash = \(tokenHash)"
        ) { PersonName(stored: $0[0], isHost: $0[1], isLimited: $0[2]) }.first
    }

    /// Those who have not joined yet too.
    package func invitees() throws -> [Invitee] {
        try rows(
            """
            SELECT p.name, max(i.created), count(*), max(i.host), p.key
            FROM invitation i JOIN person p ON p.id = i.person_id GROUP BY p.key
            UNION ALL SELECT name, created, 1, 0, key FROM join_link WHERE key IS NOT NULL ORDER BY 5
            """
        ) { Invitee(name: $0[0], created: $0[1], linkCount: $0[2], isHost: $0[3]) }
    }

    package func hasHostLink(_ person: PersonName) throws -> Bool {
        try exists("SELECT 1 FROM invitation WHERE host AND person_id = \(SQL.id(of: person))")
    }

    /// Deletes every link of `person`, and returns how many there were. The unused links that they made go too.
    package func deleteInvitations(of person: PersonName) throws -> Int {
        try execute("DELETE FROM join_link WHERE key = \(person.key)")
        let unused: Int = changeCount
        try execute("DELETE FROM invitation WHERE person_id = \(SQL.id(of: person))")
        return unused + changeCount
    }

    /// Adds a link for `newcomer`, or with nil for a device of its maker's, in place of an unused one for the same.
    package func insertJoinLink(tokenHash: [UInt8], for newcomer: PersonName?, maker: [UInt8]) throws {
        try execute("DELETE FROM join_link WHERE key IS \(newcomer?.key) AND (key IS NOT NULL OR maker = \(maker))")
        try execute(
            """
            INSERT INTO join_link (token_hash, maker, name, key, created)
            VALUES (\(tokenHash), \(maker), \(newcomer?.description), \(newcomer?.key), \(Timestamp.now))
            """)
    }

    package func joinLink(tokenHash: [UInt8]) throws -> JoinLink? { try joinLink(where: "j.token_hash = \(tokenHash)") }

    package func joinLink(secretHash: [UInt8]) throws -> JoinLink? {
        try joinLink(where: "j.secret_hash = \(secretHash)")
    }

    /// A secret that it was traded for before, and that nobody has used, ends.
    package func tradeJoinLink(tokenHash: [UInt8], forSecret secretHash: [UInt8]) throws {
        try execute("UPDATE join_link SET secret_hash = \(secretHash) WHERE token_hash = \(tokenHash)")
    }

    /// Ends the link that was traded for this secret, and makes the secret an invitation. A device gets its maker's rights.
    package func completeJoining(secretHash: [UInt8]) throws {
        guard let link = try joinLink(secretHash: secretHash) else { return }
        try execute("DELETE FROM join_link WHERE secret_hash = \(secretHash)")
        try execute(
            """
            INSERT INTO invitation (token_hash, person_id, created, host, limited)
            SELECT \(secretHash), \(personID(PersonName(stored: link.name))), \(Timestamp.now),
                host AND NOT \(link.isNew), limited OR \(link.isNew)
            FROM invitation WHERE token_hash = \(link.maker)
            """)
    }

    private func joinLink(where condition: SQL) throws -> JoinLink? {
        try rows(
            """
            SELECT ifnull(j.name, p.name), j.name IS NOT NULL, j.maker
            FROM join_link j JOIN invitation i ON i.token_hash = j.maker JOIN person p ON p.id = i.person_id
            WHERE \(condition)
            """
        ) { JoinLink(name: $0[0], isNew: $0[1], maker: $0[2]) }.first
    }

    package func setting(_ name: Setting) throws -> String? {
        try value("SELECT value FROM setting WHERE name = \(name.rawValue)")
    }

    package func set(_ name: Setting, to value: String) throws {
        try execute("REPLACE INTO setting (name, value) VALUES (\(name.rawValue), \(value))")
    }

    package func address(_ name: Setting) throws -> ServerAddress? {
        try setting(name).map(ServerAddress.init(stored:))
    }

    package func insertGuestLink(to whistle: Whistle, tokenHash: [UInt8]) throws {
        try execute("INSERT INTO guest_link (whistle_id, token_hash) VALUES (\(whistle.id), \(tokenHash))")
    }

    package func sharedWhistle(tokenHash: [UInt8]) throws -> Whistle.ID? {
        try value("SELECT whistle_id FROM guest_link WHERE token_hash = \(tokenHash)")
    }

    /// Returns how many there were.
    package func deleteGuestLinks(to whistle: Whistle) throws -> Int {
        try execute("DELETE FROM guest_link WHERE whistle_id = \(whistle.id)")
        return changeCount
    }

    package func deleteGuestLinks(by author: PersonName) throws {
        try execute(
            "DELETE FROM guest_link WHERE (SELECT author_id FROM whistle WHERE id = whistle_id) = \(SQL.id(of: author))"
        )
    }
}

extension PersonName {
    /// The holder of an invitation.
    init(stored name: String, isHost: Bool, isLimited: Bool) {
        self.init(stored: name)
        access = isLimited ? .limited : isHost ? .host : .full
    }
}

extension SQL {
    /// Whether the person with this key is a guest.
    static func isGuest(key: SQL) -> SQL { "\(key) GLOB 'Guest:*'" }
}
