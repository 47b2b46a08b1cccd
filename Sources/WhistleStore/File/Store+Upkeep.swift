import WhistleCore
import WhistleSystem

extension Store {
    /// Whether the search indexes hold what their tables do. Nil if that cannot be told, as in a read-only store.
    ///
    /// SQLite wants the write lock for this, though nothing is written.
    package func isSearchWhole() throws -> Bool? {
        try connected { database in
            do {
                try database.writing {
                    for table in [SearchIndex.whistles.table, SearchIndex.suggestions.table] {
                        try database.execute("INSERT INTO \(table) (\(table), rank) VALUES ('integrity-check', 1)")
                    }
                }
                return true
            } catch let error as SQLiteError {
                return error.isDamage ? false : nil
            }
        }
    }

    /// Fills the empty file `target` with the store as it was at one moment, while others go on using it.
    package func copy(to target: File) throws {
        try connected { database in
            do {
                let copy: Database = try Database(.openFile(target), patience: patience)
                // A failed copy is thrown away whole, so it needs no journal.
                try copy.execute("PRAGMA journal_mode = OFF")
                try database.copy(to: copy)
            } catch let error as SQLiteError where !error.isDamage && error.explained(at: path).code != .storeBusy {
                throw WhistleError(.system, "cannot write the backup: \(error.message)", remedy: "Is the disk full?")
            }
        }
    }
}
