import WhistleCore
import WhistleModel
import WhistleSystem

/// A tune on its way into the store.
package struct NewTune: Sendable {
    let title: String
    let source: String?
    let duration: Double
    let notes: [UInt8]
    let index: Analysis
    let searchText: String
    let fingerprint: [UInt8]

    package init(title: String, source: String?, duration: Double, notes: [UInt8], index: Analysis) {
        (self.title, self.source, self.duration, self.notes, self.index) = (title, source, duration, notes, index)
        searchText = "\(title) \(source ?? "")".folded
        fingerprint = SHA256.hash(Array(title.utf8) + [0] + notes)
    }
}

extension Database {
    /// Stores the tune and returns true, unless one with the same title and notes is there.
    package func insert(_ new: NewTune) throws -> Bool {
        guard try !exists("SELECT 1 FROM tune WHERE fingerprint = \(new.fingerprint)") else { return false }
        let id: Int64 = try insert(
            """
            INSERT INTO tune (title, source, duration, search_text, fingerprint, notes)
            VALUES (\(new.title), \(new.source), \(new.duration), \(new.searchText), \(new.fingerprint), \(new.notes))
            """)
        try setIndex(new.index, of: Tune.ID(id))
        return true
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

    private func tunes(where condition: SQL) throws -> [Tune] {
        try rows("SELECT id, title, source, duration FROM tune WHERE \(condition)") {
            Tune(id: $0[0], title: $0[1], source: $0[2], duration: $0[3])
        }
    }
}
