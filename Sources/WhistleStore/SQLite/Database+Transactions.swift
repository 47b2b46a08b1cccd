import CSQLite
import WhistleSystem

extension Database {
    /// Runs `body` on one consistent view.
    func reading<Result>(_ body: () throws -> Result) throws -> Result {
        try execute("BEGIN")
        defer { rollBack() }
        return try body()
    }

    /// Runs `body` as the only writer, and commits unless it throws.
    func writing<Result>(_ body: () throws -> Result) throws -> Result {
        try execute("BEGIN IMMEDIATE")
        defer { rollBack() }
        let result: Result = try body()
        try execute("COMMIT")
        return result
    }

    /// Ends the transaction, if a commit or a failure has not.
    private func rollBack() {
        if sqlite3_get_autocommit(handle) == 0 { try? execute("ROLLBACK") }
    }
}
