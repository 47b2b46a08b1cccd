import WhistleCore
import WhistleModel

extension Database {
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
