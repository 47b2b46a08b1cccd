import WhistleCore
import WhistleModel

extension Database {
    /// The name as it was first stored.
    package func storedName(of person: PersonName) throws -> String? {
        try value("SELECT name FROM person WHERE key = \(person.key)")
    }

    /// Everyone of whom `viewer` can see something, by name. Someone who has only private whistles is not among them.
    package func people(for viewer: PersonName) throws -> [Person] {
        let visible: SQL = .isVisible(to: viewer)
        let whistles: [Int64: Int] = try counts("SELECT author_id FROM whistle w NOT INDEXED WHERE \(visible)")
        let suggestions: [Int64: Int] = try counts(
            """
            SELECT author_id FROM suggestion
            WHERE whistle_id NOT IN (SELECT id FROM whistle w WHERE private = 1 AND \(visible) IS NOT TRUE)
            """)
        let solved: [Int64: Int] = try solvedCounts(for: viewer)
        let others: [Int64] = try values("SELECT person_id FROM subscription UNION SELECT person_id FROM invitation")
        let known: Set<Int64> = Set(others).union(whistles.keys).union(suggestions.keys).union(solved.keys)
        return try names().filter { known.contains($0.id) }.map { id, name in
            Person(name: name, whistles: whistles[id] ?? 0, suggestions: suggestions[id] ?? 0, solved: solved[id] ?? 0)
        }
    }

    /// Gives everything of `old` to `new`, who need not be in the store yet.
    ///
    /// A merge revokes the invitations of `old`, whose links would otherwise open the private whistles of `new`.
    package func rename(_ old: PersonName, to new: PersonName) throws {
        guard old != new, try storedName(of: new) != nil else {
            return try execute("UPDATE person SET name = \(new.description), key = \(new.key) WHERE key = \(old.key)")
        }
        let (from, to): (Int64, Int64) = (try personID(old), try personID(new))
        try execute("UPDATE whistle SET author_id = \(to) WHERE author_id = \(from)")
        try execute("UPDATE whistle SET solution_author_id = \(to) WHERE solution_author_id = \(from)")
        try execute("UPDATE suggestion SET author_id = \(to) WHERE author_id = \(from)")
        try execute("UPDATE OR IGNORE subscription SET person_id = \(to) WHERE person_id = \(from)")
        try execute("DELETE FROM subscription WHERE person_id = \(from)")
        try execute("DELETE FROM invitation WHERE person_id = \(from)")
        try mergeNotifications(from: from, into: to)
        try execute("DELETE FROM person WHERE id = \(from)")
    }

    /// The person's id; they are added if they are new.
    func personID(_ person: PersonName) throws -> Int64 {
        try value("SELECT id FROM person WHERE key = \(person.key)")
            ?? insert("INSERT INTO person (name, key) VALUES (\(person.description), \(person.key))")
    }

    func names() throws -> [(id: Int64, name: String)] {
        try rows("SELECT id, name FROM person ORDER BY key") { ($0[0], $0[1]) }
    }

    func solvedCounts(for viewer: PersonName) throws -> [Int64: Int] {
        try counts(
            """
            SELECT solution_author_id FROM whistle w
            WHERE solution_title IS NOT NULL AND solution_author_id <> author_id AND \(SQL.isVisible(to: viewer))
            """)
    }

    /// How often each id occurs in the query's one column. Counting here is quicker than the sort of a GROUP BY.
    private func counts(_ people: SQL) throws -> [Int64: Int] {
        var counts: [Int64: Int] = [:]
        try forEachRow(of: people) { counts[$0.integer(0), default: 0] += 1 }
        return counts
    }
}
