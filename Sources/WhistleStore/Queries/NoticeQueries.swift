import WhistleModel

/// The kinds of notification that tell one person of one suggestion.
package enum SuggestionNews: String { case suggestion, accepted, rejected }

extension Database {
    /// The reader's notifications, oldest first. Those about a whistle that has turned private are left out.
    package func notices(
        for reader: PersonName, includingRead: Bool, after: Notice.ID? = nil, through last: Notice.ID? = nil
    ) throws -> [Notice] {
        let index: SQL = includingRead ? "notification_by_person" : "notification_unread"
        let state: SQL = includingRead ? "TRUE" : "n.read = 0"
        return try rows(
            """
            SELECT n.id, n.kind, n.whistle_id, n.created, n.read, (SELECT name FROM genre WHERE id = n.genre_id),
                s.text, (SELECT name FROM person WHERE id = s.author_id), (SELECT name FROM person WHERE id = w.author_id),
                w.comments, w.solution_title, n.count, n.title
            FROM notification n INDEXED BY \(index) CROSS JOIN whistle w ON w.id = n.whistle_id
                LEFT JOIN suggestion s ON s.id = n.suggestion_id
            WHERE n.person_id = \(SQL.id(of: reader)) AND \(state) AND n.id > \(after?.rawValue ?? 0)
                AND n.id <= \(last?.rawValue ?? .max) AND \(SQL.isVisible(to: reader))
                AND (n.origin_id IS NULL OR (SELECT \(SQL.isVisible(to: reader)) FROM whistle w WHERE w.id = n.origin_id))
            ORDER BY n.id
            """
        ) { row in
            let event: Notice.Event =
                switch row[1] as String {
                case "suggestion": .suggestion(text: row[6], author: row[7])
                case "accepted": .accepted(text: row[6], author: row[8])
                case "solved": .solved(title: row[10], author: row[8])
                case "remark": .remark(text: row[6], author: row[7])
                case "rejected": .rejected(text: row[6], author: row[8])
                case "match": .match(title: row[12], author: row[8])
                case _ where row.integer(11) > 1: .imported(count: row[11], author: row[8])
                default: .whistle(genre: row[5], author: row[8], comments: row[9])
                }
            return Notice(id: row[0], event: event, whistleID: row[2], created: row[3], isRead: row[4])
        }
    }

    /// Marks those of the notifications that are the reader's.
    package func mark(_ ids: [Notice.ID], read: Bool, for reader: PersonName) throws {
        for id in ids {
            try execute("UPDATE notification SET read = \(read) WHERE id = \(id) AND person_id = \(SQL.id(of: reader))")
        }
    }

    /// Tells the followers of a public whistle's genre, each at most once, except its author and `actor`.
    ///
    /// For one who has been told of its `batch`, it only adds to that count.
    package func announce(_ id: Whistle.ID, by actor: PersonName, batch: UID? = nil) throws {
        let followers: SQL = """
            FROM whistle w CROSS JOIN subscription s ON s.genre_id = w.genre_id
            WHERE w.id = \(id) AND w.private = 0 AND w.id > s.last_whistle_id
                AND s.person_id <> w.author_id AND s.person_id IS NOT \(SQL.id(of: actor))
            """
        let key: String? = batch?.description
        try execute(
            "UPDATE notification SET count = count + 1 WHERE batch = \(key) AND person_id IN (SELECT s.person_id \(followers))"
        )
        try execute(
            """
            INSERT INTO notification (person_id, kind, whistle_id, genre_id, batch, created)
            SELECT s.person_id, 'whistle', w.id, w.genre_id, \(key), \(Timestamp.now) \(followers)
                AND NOT EXISTS (SELECT 1 FROM notification n WHERE n.batch = \(key) AND n.person_id = s.person_id)
                AND NOT EXISTS (
                    SELECT 1 FROM notification n INDEXED BY notification_by_whistle
                    WHERE n.whistle_id = w.id AND n.person_id = s.person_id AND n.kind = 'whistle')
            """)
    }

    package func notify(_ reader: PersonName, of news: SuggestionNews, _ suggestion: Suggestion) throws {
        try execute(
            """
            INSERT INTO notification (person_id, kind, whistle_id, suggestion_id, created)
            VALUES (\(personID(reader)), \(news.rawValue), \(suggestion.whistleID), \(suggestion.id), \(Timestamp.now))
            """)
    }

    /// Tells the author of a public whistle and the members who took part in it, except whoever made the remark.
    package func announce(remark: Suggestion) throws {
        try execute(
            """
            INSERT INTO notification (person_id, kind, whistle_id, suggestion_id, created)
            SELECT p.id, 'remark', w.id, r.id, \(Timestamp.now)
            FROM suggestion r CROSS JOIN whistle w ON w.id = r.whistle_id CROSS JOIN person p
            WHERE r.id = \(remark.id) AND w.private = 0 AND p.id <> r.author_id AND NOT \(SQL.isGuest(key: "p.key"))
                AND p.id IN (SELECT author_id FROM suggestion WHERE whistle_id = w.id UNION SELECT w.author_id)
            """)
    }

    /// Tells the author of an unsolved whistle of a match, unless they have been told of that title.
    package func announce(_ match: Match, for id: Whistle.ID) throws {
        try execute(
            """
            INSERT INTO notification (person_id, kind, whistle_id, title, origin_id, created)
            SELECT author_id, 'match', id, \(match.fullTitle), \(match.whistleID), \(Timestamp.now) FROM whistle
            WHERE id = \(id) AND solution_title IS NULL
                AND NOT EXISTS (SELECT 1 FROM notification WHERE whistle_id = \(id) AND title = \(match.fullTitle))
            """)
    }

    /// Tells the members who took part in a public whistle that it is solved, except its author, `actor` and whoever is credited.
    package func announceSolution(of id: Whistle.ID, by actor: PersonName) throws {
        try execute(
            """
            INSERT INTO notification (person_id, kind, whistle_id, created)
            SELECT DISTINCT p.id, 'solved', w.id, \(Timestamp.now)
            FROM whistle w CROSS JOIN suggestion s ON s.whistle_id = w.id CROSS JOIN person p ON p.id = s.author_id
            WHERE w.id = \(id) AND w.private = 0 AND p.id NOT IN (w.author_id, w.solution_author_id)
                AND p.key <> \(actor.key) AND NOT \(SQL.isGuest(key: "p.key"))
            """)
    }

    /// Takes back word of a solution that has not been read yet.
    package func withdrawSolution(of whistle: Whistle) throws {
        try execute(
            "DELETE FROM notification WHERE whistle_id = \(whistle.id) AND kind IN ('accepted', 'solved') AND read = 0")
    }

    /// Moves one person's notifications to another, without doubles and without word of what are now their own acts.
    func mergeNotifications(from old: Int64, into new: Int64) throws {
        try execute("UPDATE notification SET person_id = \(new) WHERE person_id = \(old)")
        let isOwnWords: SQL = "(SELECT author_id FROM suggestion WHERE id = n.suggestion_id) = \(new)"
        try execute(
            """
            DELETE FROM notification AS n WHERE person_id = \(new) AND CASE kind
                WHEN 'suggestion' THEN \(isOwnWords) WHEN 'remark' THEN \(isOwnWords) WHEN 'match' THEN FALSE
                ELSE (SELECT author_id FROM whistle WHERE id = n.whistle_id) = \(new) OR kind = 'whistle' AND EXISTS (
                    SELECT 1 FROM notification
                    WHERE whistle_id = n.whistle_id AND person_id = \(new) AND kind = n.kind AND id < n.id)
                END
            """)
    }
}
