import WhistleCore
import WhistleModel

extension Database {
    /// The whistle that `author` stored under this key.
    package func whistleID(storedUnder key: IdempotencyKey, by author: PersonName) throws -> Whistle.ID? {
        try value(
            """
            SELECT w.id FROM whistle_receipt r CROSS JOIN whistle w ON w.id = r.whistle_id
            WHERE r.key = \(key.description) AND w.author_id = \(SQL.id(of: author))
            """)
    }

    /// The suggestion that `author` stored under this key.
    package func suggestionID(storedUnder key: IdempotencyKey, by author: PersonName) throws -> Suggestion.ID? {
        try value(
            """
            SELECT s.id FROM suggestion_receipt r CROSS JOIN suggestion s ON s.id = r.suggestion_id
            WHERE r.key = \(key.description) AND s.author_id = \(SQL.id(of: author))
            """)
    }

    package func addReceipt(_ key: IdempotencyKey, forWhistle id: Whistle.ID) throws {
        try execute("INSERT INTO whistle_receipt (whistle_id, key) VALUES (\(id), \(key.description))")
    }

    package func addReceipt(_ key: IdempotencyKey, forSuggestion id: Suggestion.ID) throws {
        try execute("INSERT INTO suggestion_receipt (suggestion_id, key) VALUES (\(id), \(key.description))")
    }
}
