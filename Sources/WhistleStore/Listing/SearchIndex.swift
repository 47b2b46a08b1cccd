/// A trigram index, which triggers keep up to date with its table.
struct SearchIndex {
    static let whistles: SearchIndex = SearchIndex(table: "whistle_search", whistleID: "rowid")
    static let suggestions: SearchIndex = SearchIndex(
        table: "suggestion_search", whistleID: "(SELECT whistle_id FROM suggestion WHERE id = suggestion_search.rowid)")

    let table: SQL
    /// The whistle that a row of it belongs to.
    let whistleID: SQL
}

extension Database {
    /// Two pages for each row keep well ahead of what the rows add, and one step takes a few milliseconds.
    private static let rowsPerMerge: Int64 = 8
    private static let pagesPerMerge: Int = 16

    /// Runs an INSERT into the table under `index`, merges a little of the index, and returns the new row's id.
    ///
    /// Left to itself, FTS5 merges megabytes in every 64th write, which in a large store takes a tenth of a second.
    func insert(_ sql: SQL, into index: SearchIndex) throws -> Int64 {
        let command: SQL = "INSERT INTO \(index.table) (\(index.table), rank) VALUES"
        if try !exists("SELECT 1 FROM \(index.table)_config WHERE k = 'automerge'") {
            try execute("\(command) ('automerge', 0)")
        }
        let id: Int64 = try insert(sql)
        if id.isMultiple(of: Self.rowsPerMerge) { try execute("\(command) ('merge', \(Self.pagesPerMerge))") }
        return id
    }
}
