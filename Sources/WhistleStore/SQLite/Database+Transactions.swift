import CSQLite
import WhistleSystem

extension Database {
    /// How long a read keeps its view once it offers to pause. A writer waits this long, and other readers behind it.
    static let sliceTime: Duration = .milliseconds(10)

    /// Runs `body` on one consistent view, unless it calls `pause`.
    func reading<Result>(_ body: () throws -> Result) throws -> Result {
        defer { endRead() }
        try beginRead()
        return try body()
    }

    /// Runs `body` as the only writer, and commits unless it throws.
    func writing<Result>(_ body: () throws -> Result) throws -> Result {
        vacuum.isUnfinished = false
        try execute("BEGIN IMMEDIATE")
        defer { rollBack() }
        let result: Result = try body()
        try execute("COMMIT")
        return result
    }

    /// Lets writers in, if this is a read that has lasted a while. What follows may see a later state of the store.
    ///
    /// No statement may be under way.
    func pause() throws {
        guard let readStart, .now - readStart >= Self.sliceTime else { return }
        endRead()
        try Checkpoint.pass()
        try beginRead()
    }

    private func beginRead() throws {
        gaps?.enter { isWriterAtWork }
        readStart = .now
        try execute("BEGIN")
    }

    private func endRead() {
        rollBack()
        if readStart.take() != nil { gaps?.leave() }
    }

    /// Ends the transaction, if a commit or a failure has not.
    private func rollBack() {
        if sqlite3_get_autocommit(handle) == 0 { try? execute("ROLLBACK") }
    }
}
