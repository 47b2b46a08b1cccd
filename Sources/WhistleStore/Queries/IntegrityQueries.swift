import WhistleCore

extension Database {
    /// What SQLite finds wrong with the pages, indexes and constraints of the file.
    package func structuralDamage() throws -> [String] {
        let reports: [String] = try values("PRAGMA integrity_check")
        return reports.flatMap { $0.split(separator: "\n") }.filter { $0 != "ok" && !$0.hasPrefix("***") }.map(
            String.init)
    }

    /// The rows that point at a row that is not there.
    package func brokenReferences() throws -> [String] {
        try rows("PRAGMA foreign_key_check") { row in
            "\(row[0] as String) \(row.integer(1)) points at a missing \(row[2] as String)"
        }
    }

    /// The whistles that break a rule which the schema cannot state.
    package func inconsistencies() throws -> [String] {
        let rules: [(broken: SQL, problem: String)] = [
            ("(SELECT sha256 IS NULL FROM audio WHERE id = w.audio_id)", "has unfinished audio"),
            (
                "suggestion_count <> (SELECT count(*) FROM suggestion WHERE whistle_id = w.id)",
                "has a wrong count of suggestions"
            ),
            (
                "(SELECT whistle_id FROM suggestion WHERE id = w.solution_suggestion_id) <> w.id",
                "is solved by another whistle's suggestion"
            ),
        ]
        return try rules.flatMap { rule in
            try rows("SELECT id FROM whistle w WHERE \(rule.broken)") { "whistle \($0.integer(0)) \(rule.problem)" }
        }
    }

    /// The id of every whistle, from an index if there is damage in the table, so that the rest can still be read.
    package func whistleIDsForRescue() throws -> [Whistle.ID] {
        do {
            return try values("SELECT id FROM whistle NOT INDEXED ORDER BY id")
        } catch let error as SQLiteError where error.isDamage {
            return try values("SELECT id FROM whistle INDEXED BY whistle_by_created").sorted()
        }
    }

    /// How many whistles there are, whoever may see them.
    package func whistleCount() throws -> Int { try value("SELECT count(*) FROM whistle") ?? 0 }
}
