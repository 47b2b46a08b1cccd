import WhistleModel

extension Database {
    /// The guesses and remarks on a whistle, oldest first.
    package func conversation(on whistle: Whistle) throws -> [Suggestion] {
        try suggestions(where: "s.whistle_id = \(whistle.id) ORDER BY s.created, s.id")
    }

    /// What the whistle's author has said that it is not.
    package func rejectedTitles(of id: Whistle.ID) throws -> [String] {
        try values("SELECT text FROM suggestion WHERE whistle_id = \(id) AND rejected")
    }

    /// Word of a rejection that is taken back goes too.
    package func mark(_ suggestion: Suggestion, rejected isRejected: Bool) throws {
        try execute("UPDATE suggestion SET rejected = \(isRejected) WHERE id = \(suggestion.id)")
        try execute("DELETE FROM notification WHERE suggestion_id = \(suggestion.id) AND kind = 'rejected'")
    }

    /// The suggestion, unless its whistle does not exist for `viewer`.
    package func suggestion(_ id: Suggestion.ID, for viewer: PersonName) throws -> Suggestion? {
        try suggestions(
            where: "s.id = \(id) AND (SELECT \(SQL.isVisible(to: viewer)) FROM whistle w WHERE w.id = s.whistle_id)"
        ).first
    }

    package func insert(_ new: NewSuggestion, on whistle: Whistle) throws -> Suggestion {
        let author: Int64 = try personID(new.author)
        let id: Int64 = try insert(
            """
            INSERT INTO suggestion (uid, whistle_id, author_id, created, text, search_text, remark, rejected)
            VALUES (\(new.uid), \(whistle.id), \(author), \(new.created), \(new.text.text), \(SearchText(new.text.text)),
                \(new.isRemark), \(new.isRejected))
            """, into: .suggestions)
        return try suggestions(where: "s.id = \(id)")[0]
    }

    package func delete(_ suggestion: Suggestion) throws {
        try execute("DELETE FROM suggestion WHERE id = \(suggestion.id)")
    }

    private func suggestions(where condition: SQL) throws -> [Suggestion] {
        try rows(
            """
            SELECT s.id, s.uid, s.whistle_id, s.text, p.name, \(SQL.isGuest(key: "p.key")), s.created,
                s.rejected, s.remark
            FROM suggestion s LEFT JOIN person p ON p.id = s.author_id WHERE \(condition)
            """
        ) {
            Suggestion(
                id: $0[0], uid: $0[1], whistleID: $0[2], text: $0[3], author: $0[4], isGuest: $0[5], created: $0[6],
                isRejected: $0[7], isRemark: $0[8])
        }
    }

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
