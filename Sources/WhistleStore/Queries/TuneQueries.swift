import WhistleModel
import WhistleSystem

/// A tune on its way into the store.
package struct NewTune: Sendable {
    package let title: String
    /// Whether the title was read in a charset that may be the wrong one.
    package var isTitleDoubtful: Bool = false
    /// The name of its file.
    package let source: String?
    /// The whole path of its file, which only the store's owner ever uses.
    package let origin: FilePath?
    package let notes: [UInt8]
    let duration: Double
    let index: Analysis
    let searchText: String
    let fingerprint: [UInt8]

    package init(title: String, source: String?, origin: FilePath?, duration: Double, notes: [UInt8], index: Analysis) {
        self.title = title
        self.source = source
        self.origin = origin
        self.duration = duration
        self.notes = notes
        self.index = index
        searchText = "\(title) \(source ?? "")".folded
        fingerprint = SHA256.hash(Array(title.utf8) + [0] + notes)
    }
}

extension Database {
    /// The stored tune with the same title and notes.
    package func tune(equalTo new: NewTune) throws -> Tune.ID? {
        try value("SELECT id FROM tune WHERE fingerprint = \(new.fingerprint)")
    }

    package func insert(_ new: NewTune) throws {
        let id: Int64 = try insert(
            """
            INSERT INTO tune (title, source, duration, search_text, fingerprint, notes)
            VALUES (\(new.title), \(new.source), \(new.duration), \(new.searchText), \(new.fingerprint), \(new.notes))
            """)
        try setIndex(new.index, of: Tune.ID(id))
        try setOrigin(new.origin, of: Tune.ID(id))
    }

    package func update(_ id: Tune.ID, to new: NewTune) throws {
        let keepsNotes: Bool = try notes(of: id) == new.notes
        try execute(
            """
            UPDATE tune SET title = \(new.title), duration = \(new.duration),
                search_text = \(new.searchText), fingerprint = \(new.fingerprint), notes = \(new.notes)
            WHERE id = \(id)
            """)
        if !keepsNotes { try setIndex(new.index, of: id) }
        try setOrigin(new.origin, of: id)
    }

    /// Tells `body` where each tune came from, in the order they were added.
    package func forEachTuneOrigin(_ body: (Tune.ID, _ origin: FilePath?, _ source: String?) -> Void) throws {
        try forEachRow(of: "SELECT id, path, source FROM tune LEFT JOIN tune_origin ON tune_id = id ORDER BY id") {
            row in
            body(row[0], (row[1] as [UInt8]?).map(FilePath.init(bytes:)), row[2])
        }
    }

    package func tune(_ id: Tune.ID) throws -> Tune? { try tunes(where: "id = \(id)").first }

    /// The tunes whose title and file name hold all of `search`, in the order they were added.
    package func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> [Tune] {
        let conditions: [SQL] =
            ["id > \(after?.rawValue ?? 0)"] + (search?.words ?? []).map { "instr(search_text, \($0))" }
        return try tunes(where: "\(conditions.joined(by: " AND ")) ORDER BY id LIMIT \(limit ?? -1)")
    }

    package func notes(of id: Tune.ID) throws -> [UInt8]? { try value("SELECT notes FROM tune WHERE id = \(id)") }

    package func tuneCount() throws -> Int { try value("SELECT count(*) FROM tune") ?? 0 }

    package func delete(_ tune: Tune) throws { try execute("DELETE FROM tune WHERE id = \(tune.id)") }

    private func setOrigin(_ origin: FilePath?, of id: Tune.ID) throws {
        guard let origin else { return }
        try execute("INSERT OR REPLACE INTO tune_origin (tune_id, path) VALUES (\(id), \(origin.bytes))")
    }

    private func tunes(where condition: SQL) throws -> [Tune] {
        try rows("SELECT id, title, source, duration FROM tune WHERE \(condition)") {
            Tune(id: $0[0], title: $0[1], source: $0[2], duration: $0[3])
        }
    }
}
