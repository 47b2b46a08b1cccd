import WhistleModel

/// A genre that the store has.
package struct Genre: Equatable, Sendable {
    package let id: Identifier<Genre>
    package let name: String
}

extension Database {
    /// The default genre first, then by name.
    private static let genreOrder: SQL = "g.key <> \(GenreName.unknown.key), g.key"

    package func genre(_ name: GenreName) throws -> Genre? {
        try rows("SELECT id, name FROM genre WHERE key = \(name.key)") { Genre(id: $0[0], name: $0[1]) }.first
    }

    package func genreNames() throws -> [String] { try values("SELECT name FROM genre g ORDER BY \(Self.genreOrder)") }

    package func insert(_ name: GenreName) throws -> Genre {
        let id: Int64 = try insert("INSERT INTO genre (name, key) VALUES (\(name.description), \(name.key))")
        return Genre(id: Identifier(id), name: name.description)
    }

    package func genreSummaries(for viewer: PersonName) throws -> [GenreSummary] {
        let followed: [String] = try subscriptions(of: viewer)
        // Each count comes from an index alone; only private whistles and hidden clips are looked at one by one.
        func count(_ index: SQL, _ condition: SQL) -> SQL {
            """
            (SELECT count(*) FROM whistle INDEXED BY \(index) WHERE genre_id = g.id AND \(condition))
            - (SELECT count(*) FROM whistle w INDEXED BY whistle_private
                WHERE private = 1 AND genre_id = g.id AND \(condition) AND \(SQL.isVisible(to: viewer)) IS NOT TRUE)
            - (SELECT count(*) FROM whistle NOT INDEXED
                WHERE id IN \(SQL.hiddenClips) AND private = 0 AND genre_id = g.id AND \(condition))
            """
        }
        let counts: SQL =
            "\(count("whistle_by_genre", "TRUE")), \(count("whistle_solved_by_genre", "solution_title IS NOT NULL"))"
        let ids: [Int64] = try values("SELECT id FROM genre g ORDER BY \(Self.genreOrder)")
        return try ids.flatMap { id in
            try pause()
            return try rows("SELECT name, \(counts) FROM genre g WHERE id = \(id)") {
                GenreSummary(name: $0[0], count: $0[1], solved: $0[2], isFollowed: followed.contains($0[0]))
            }
        }
    }

    /// The names of the genres that `person` follows.
    package func subscriptions(of person: PersonName) throws -> [String] {
        try values(
            """
            SELECT g.name FROM genre g JOIN subscription s ON s.genre_id = g.id
            WHERE s.person_id = \(SQL.id(of: person)) ORDER BY \(Self.genreOrder)
            """)
    }

    package func subscribe(_ person: PersonName, to genre: Genre) throws {
        try execute(
            """
            INSERT OR IGNORE INTO subscription (genre_id, person_id, last_whistle_id)
            VALUES (\(genre.id), \(personID(person)), (SELECT ifnull(max(id), 0) FROM whistle))
            """)
    }

    package func followsNewGenres(_ person: PersonName) throws -> Bool {
        try exists("SELECT 1 FROM person WHERE key = \(person.key) AND follows_new_genres")
    }

    package func setFollowsNewGenres(_ follows: Bool, for person: PersonName) throws {
        try execute("UPDATE person SET follows_new_genres = \(follows) WHERE key = \(person.key)")
    }

    package func unsubscribe(_ person: PersonName, from genre: Genre) throws {
        try execute("DELETE FROM subscription WHERE genre_id = \(genre.id) AND person_id = \(SQL.id(of: person))")
    }

    package func rename(_ genre: Genre, to name: GenreName) throws {
        try execute("UPDATE genre SET name = \(name.description), key = \(name.key) WHERE id = \(genre.id)")
    }

    package func copySubscriptions(from genre: Genre, to other: Genre) throws {
        try execute(
            """
            INSERT OR IGNORE INTO subscription (genre_id, person_id, last_whistle_id)
            SELECT \(other.id), person_id, last_whistle_id FROM subscription WHERE genre_id = \(genre.id)
            """)
    }

    /// Each whistle gets a new version, as from an edit, but nobody is notified.
    package func delete(_ genre: Genre, movingWhistlesTo other: Genre) throws {
        try execute(
            """
            INSERT INTO revision (whistle_id, version, fields)
            SELECT id, version + 1, \(Whistle.Field.genre.rawValue) FROM whistle WHERE genre_id = \(genre.id)
            """)
        try execute("UPDATE whistle SET genre_id = \(other.id), version = version + 1 WHERE genre_id = \(genre.id)")
        try execute("UPDATE notification SET genre_id = \(other.id) WHERE genre_id = \(genre.id)")
        try execute("DELETE FROM subscription WHERE genre_id = \(genre.id)")
        try execute("DELETE FROM genre WHERE id = \(genre.id)")
    }
}
