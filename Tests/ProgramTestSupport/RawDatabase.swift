import CSQLite

/// Another program's connection to a database, to look behind the product or to get in its way.
package final class RawDatabase {
    private var handle: OpaquePointer?

    package init(_ path: String) throws {
        guard sqlite3_open(path, &handle) == SQLITE_OK else { throw Unexpected("cannot open \(path)") }
        sqlite3_busy_timeout(handle, 60_000)
    }

    deinit { sqlite3_close(handle) }

    package func execute(_ script: String) throws {
        guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw failure }
    }

    /// The first column of every row, as text.
    package func column(_ query: String) throws -> [String] {
        var statement: OpaquePointer?
        guard sqlite3_prepare_v2(handle, query, -1, &statement, nil) == SQLITE_OK else { throw failure }
        defer { sqlite3_finalize(statement) }
        var values: [String] = []
        while sqlite3_step(statement) == SQLITE_ROW {
            values.append(sqlite3_column_text(statement, 0).map { String(cString: $0) } ?? "")
        }
        return values
    }

    package func count(_ table: String) throws -> Int {
        try column("SELECT count(*) FROM \(table)").first.flatMap { Int($0) } ?? -1
    }

    private var failure: Unexpected { Unexpected(String(cString: sqlite3_errmsg(handle))) }
}
