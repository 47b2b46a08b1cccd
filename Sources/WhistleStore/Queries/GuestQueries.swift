import WhistleCore
import WhistleModel

extension SQL {
    /// Whether the person with this key is a guest.
    static func isGuest(key: SQL) -> SQL { "\(key) GLOB 'Guest:*'" }
}

extension Database {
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
