import WhistleModel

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
            "SELECT p.name FROM invitation i JOIN person p ON p.id = i.person_id WHERE i.token_hash = \(tokenHash)"
        ) { PersonName(stored: $0[0]) }.first
    }

    package func invitees() throws -> [Invitee] {
        try rows(
            """
            SELECT p.name, max(i.created), count(*), max(i.host) FROM invitation i JOIN person p ON p.id = i.person_id
            GROUP BY p.key ORDER BY p.key
            """
        ) { Invitee(name: $0[0], created: $0[1], linkCount: $0[2], isHost: $0[3]) }
    }

    package func isHost(_ person: PersonName) throws -> Bool {
        try exists("SELECT 1 FROM invitation WHERE host AND person_id = \(SQL.id(of: person))")
    }

    /// Deletes every link of `person`, and returns how many there were.
    package func deleteInvitations(of person: PersonName) throws -> Int {
        try execute("DELETE FROM invitation WHERE person_id = \(SQL.id(of: person))")
        return changeCount
    }

    /// The address that links start with, if one was given.
    package func serverAddress() throws -> ServerAddress? {
        try value("SELECT value FROM setting WHERE name = 'url'").map(ServerAddress.init(stored:))
    }

    package func setServerAddress(_ address: ServerAddress) throws {
        try execute("INSERT OR REPLACE INTO setting (name, value) VALUES ('url', \(address.description))")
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

extension SQL {
    /// Whether the person with this key is a guest.
    static func isGuest(key: SQL) -> SQL { "\(key) GLOB 'Guest:*'" }
}
