import WhistleModel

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
                "suggestion_count <> (SELECT count(*) FROM suggestion WHERE whistle_id = w.id AND NOT remark)",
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

    /// The whistles that exist for `viewer`, in order, and those that an index names but whose rows cannot be read.
    package func census(for viewer: PersonName) throws -> (visible: [Whistle.ID], unreadable: [Whistle.ID]) {
        var ids: [Whistle.ID] = []
        for index: SQL in ["NOT INDEXED", "INDEXED BY whistle_by_created"] {
            try ignoringDamage { try forEachRow(of: "SELECT id FROM whistle \(index)") { ids.append($0[0]) } }
        }
        var visible: [Whistle.ID] = []
        var unreadable: [Whistle.ID] = []
        for id in ids.sorted().withoutRepeats {
            var isVisible: Bool?
            try ignoringDamage {
                isVisible = try value("SELECT \(SQL.isVisible(to: viewer)) IS TRUE FROM whistle w WHERE id = \(id)")
            }
            if isVisible == nil { unreadable.append(id) } else if isVisible == true { visible.append(id) }
        }
        return (visible, unreadable)
    }

    /// A whistle's audio, by the shortest way through the store.
    package func audio(ofWhistle id: Whistle.ID) throws -> StoredAudio? {
        let audioID: AudioID? = try value("SELECT audio_id FROM whistle WHERE id = \(id)")
        return try audioID.flatMap(audio(_:))
    }

    private func ignoringDamage(_ body: () throws -> Void) throws {
        do { try body() } catch let error as SQLiteError where error.isDamage {}
    }

    /// How many whistles there are, whoever may see them.
    package func whistleCount() throws -> Int { try value("SELECT count(*) FROM whistle") ?? 0 }
}
