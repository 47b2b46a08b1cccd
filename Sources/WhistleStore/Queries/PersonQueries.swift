import WhistleModel

extension Database {
    /// The name as it was first stored.
    package func storedName(of person: PersonName) throws -> String? {
        try value("SELECT name FROM person WHERE key = \(person.key)")
    }

    /// Everyone of whom `viewer` can see something, by name. Someone who has only private whistles is not among them.
    package func people(for viewer: PersonName) throws -> [Person] {
        var whistles: [Int64: Int] = [:]
        var hidden: Set<Int64> = []
        try forEachRow(in: "whistle", selecting: "id, author_id, \(SQL.isVisible(to: viewer))") { row in
            if row.integer(2) == 1 { whistles[row.integer(1), default: 0] += 1 } else { hidden.insert(row.integer(0)) }
        }
        var suggestions: [Int64: Int] = [:]
        try forEachRow(in: "suggestion", selecting: "whistle_id, author_id", where: "NOT remark") { row in
            if !hidden.contains(row.integer(0)) { suggestions[row.integer(1), default: 0] += 1 }
        }
        let solved: [Int64: Int] = try solvedCounts(for: viewer)
        let others: [Int64] = try values("SELECT person_id FROM subscription UNION SELECT person_id FROM invitation")
        let known: Set<Int64> = Set(others).union(whistles.keys).union(suggestions.keys).union(solved.keys)
        return try names().filter { known.contains($0.id) }.map { id, name in
            Person(name: name, whistles: whistles[id] ?? 0, suggestions: suggestions[id] ?? 0, solved: solved[id] ?? 0)
        }
    }

    /// Gives everything of `old` to `new`, who need not be in the store yet.
    ///
    /// A merge ends the links of `old`: their invitations would open the private whistles of `new`, and their guest
    /// links would outlive a revocation.
    package func rename(_ old: PersonName, to new: PersonName) throws {
        guard old != new, try storedName(of: new) != nil else {
            return try execute("UPDATE person SET name = \(new.description), key = \(new.key) WHERE key = \(old.key)")
        }
        let from: Int64 = try personID(old)
        let to: Int64 = try personID(new)
        try deleteGuestLinks(by: old)
        try execute("DELETE FROM limited_whistle WHERE (SELECT author_id FROM whistle WHERE id = whistle_id) = \(from)")
        try execute("UPDATE heard_excerpt SET person_id = \(to) WHERE person_id = \(from)")
        try execute("UPDATE whistle SET author_id = \(to) WHERE author_id = \(from)")
        try execute("UPDATE whistle SET solution_author_id = \(to) WHERE solution_author_id = \(from)")
        try execute("UPDATE suggestion SET author_id = \(to) WHERE author_id = \(from)")
        try execute("UPDATE OR IGNORE subscription SET person_id = \(to) WHERE person_id = \(from)")
        if try followsNewGenres(old) { try setFollowsNewGenres(true, for: new) }
        try execute("DELETE FROM subscription WHERE person_id = \(from)")
        try execute("DELETE FROM invitation WHERE person_id = \(from)")
        try mergeNotifications(from: from, into: to)
        try execute("DELETE FROM person WHERE id = \(from)")
    }

    /// The parts of a song that `person` has been sent since a moment, in seconds into it.
    package func excerpts(of song: Song.ID, heardBy person: PersonName, since: Timestamp) throws -> [Range<Double>] {
        try rows(
            """
            SELECT start, max(start, stop) FROM heard_excerpt
            WHERE song_id = \(song) AND person_id = \(SQL.id(of: person)) AND created > \(since)
            """
        ) { ($0[0] as Double)..<($0[1] as Double) }
    }

    /// Notes the part, and forgets all that anyone heard up to `forgotten`.
    package func insertExcerpt(
        _ part: Range<Double>, of song: Song.ID, heardBy person: PersonName, forgotten: Timestamp
    ) throws {
        try execute("DELETE FROM heard_excerpt WHERE created <= \(forgotten)")
        try execute(
            """
            INSERT INTO heard_excerpt (person_id, song_id, start, stop, created)
            VALUES (\(personID(person)), \(song), \(part.lowerBound), \(part.upperBound), \(Timestamp.now))
            """)
    }

    /// The person's id; they are added if they are new.
    func personID(_ person: PersonName) throws -> Int64 {
        try value("SELECT id FROM person WHERE key = \(person.key)")
            ?? insert("INSERT INTO person (name, key) VALUES (\(person.description), \(person.key))")
    }

    /// Those of the members.
    func names() throws -> [(id: Int64, name: String)] {
        try rows("SELECT id, name FROM person WHERE NOT \(SQL.isGuest(key: "key")) ORDER BY key") { ($0[0], $0[1]) }
    }

    func solvedCounts(for viewer: PersonName) throws -> [Int64: Int] {
        var counts: [Int64: Int] = [:]
        let isCredited: SQL = "solution_author_id <> author_id AND \(SQL.isVisible(to: viewer))"
        try forEachRow(in: "whistle", selecting: "solution_author_id", where: isCredited) {
            counts[$0.integer(0), default: 0] += 1
        }
        return counts
    }
}
