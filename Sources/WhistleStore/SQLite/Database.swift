import CSQLite
import WhistleSystem

/// One SQLite connection. Other modules meet it only inside a transaction, and only through its queries.
package final class Database {
    /// A search can make any number of different statements, so the cache starts again at this size.
    private static let statementCacheSize: Int = 128

    /// Counting SQLite's memory puts one lock for all threads around each allocation. This is refused, harmlessly, if
    /// another part of the process has used SQLite already.
    private static let stopCountingMemory: Void = { _ = whistle_sqlite_configure(SQLITE_CONFIG_MEMSTATUS, 0) }()

    /// SQLITE_TRANSIENT, which asks SQLite to take a copy.
    static var copying: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

    let handle: OpaquePointer
    let vacuum: Vacuum = Vacuum()
    /// Nil for a database that nobody else uses.
    let gaps: ReadGaps?
    /// When the read that is under way took its view.
    var readStart: ContinuousClock.Instant?
    private let waiter: BusyWaiter
    private var statements: [String: OpaquePointer] = [:]

    init(_ place: Place, patience: Duration) throws(SQLiteError) {
        Self.stopCountingMemory
        var opened: OpaquePointer?
        let code: Int32 = sqlite3_open_v2(
            place.name.cString, &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, place.vfs)
        guard code == SQLITE_OK, let opened else {
            defer { sqlite3_close(opened) }
            throw SQLiteError(opened)
        }
        handle = opened
        gaps = if case .file(let path) = place { ReadGaps.of(path) } else { nil }
        waiter = BusyWaiter(patience: patience)
        waiter.attach(to: opened)
        vacuum.attach(to: opened)
        _ = whistle_sqlite_set_flag(opened, SQLITE_DBCONFIG_ENABLE_FKEY, 1)
        defineFolding()
    }

    deinit {
        forgetStatements()
        sqlite3_close(handle)
    }

    /// How many rows the last statement changed.
    var changeCount: Int { Int(sqlite3_changes(handle)) }

    func execute(_ sql: SQL) throws { try forEachRow(of: sql) { _ in } }

    /// Runs an INSERT and returns the new row's id.
    func insert(_ sql: SQL) throws -> Int64 {
        try execute(sql)
        return sqlite3_last_insert_rowid(handle)
    }

    /// Runs statements that come with the program: the schema and its migrations.
    func execute(script: String) throws(SQLiteError) {
        guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw SQLiteError(handle) }
    }

    func rows<Value>(_ sql: SQL, as decode: (Row) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        try forEachRow(of: sql) { values.append(try decode($0)) }
        return values
    }

    /// The first column of every row.
    func values<Value: SQLReadable>(_ sql: SQL) throws -> [Value] { try rows(sql) { $0[0] } }

    /// The first column of the first row, if there is one.
    func value<Value: SQLReadable>(_ sql: SQL) throws -> Value? { try (values(sql) as [Value]).first }

    func exists(_ sql: SQL) throws -> Bool { try rows("SELECT EXISTS (\(sql))") { $0.integer(0) } == [1] }

    func forEachRow(of sql: SQL, _ body: (Row) throws -> Void) throws {
        // Out of the cache while it runs, so that `body` may run the same statement.
        let statement: OpaquePointer = try statements.removeValue(forKey: sql.text) ?? prepare(sql.text)
        defer { keep(statement, for: sql.text) }
        for (index, value) in zip(Int32(1)..., sql.bindings) where bind(value, to: statement, at: index) != SQLITE_OK {
            throw SQLiteError(handle)
        }
        while true {
            switch sqlite3_step(statement) {
            case SQLITE_ROW: try body(Row(statement: statement))
            case SQLITE_DONE: return
            default: throw SQLiteError(handle)
            }
        }
    }

    private func prepare(_ text: String) throws(SQLiteError) -> OpaquePointer {
        var statement: OpaquePointer?
        guard sqlite3_prepare_v2(handle, text, -1, &statement, nil) == SQLITE_OK, let statement else {
            throw SQLiteError(handle)
        }
        return statement
    }

    private func bind(_ value: SQLValue, to statement: OpaquePointer, at index: Int32) -> Int32 {
        switch value {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): sqlite3_bind_int64(statement, index, number)
        case .real(let number): sqlite3_bind_double(statement, index, number)
        case .text(let text):
            sqlite3_bind_text64(
                statement, index, text, sqlite3_uint64(text.utf8.count), Self.copying, UInt8(SQLITE_UTF8))
        case .blob([]): sqlite3_bind_zeroblob(statement, index, 0)
        case .blob(let bytes): sqlite3_bind_blob64(statement, index, bytes, sqlite3_uint64(bytes.count), Self.copying)
        }
    }

    private func keep(_ statement: OpaquePointer, for text: String) {
        sqlite3_reset(statement)
        sqlite3_clear_bindings(statement)
        if statements.count >= Self.statementCacheSize { forgetStatements() }
        sqlite3_finalize(statements.updateValue(statement, forKey: text))
    }

    private func forgetStatements() {
        for statement in statements.values { sqlite3_finalize(statement) }
        statements = [:]
    }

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

/// Waits for a lock in short steps of random length.
///
/// SQLite's own wait grows to 100 ms a step, so it keeps missing the gaps between the transactions of a long import.
final class BusyWaiter {
    /// A gap between two transactions that every waiter will notice.
    static let longestStep: Duration = .milliseconds(4)

    private let patience: Duration
    private var deadline: ContinuousClock.Instant = .now

    init(patience: Duration) { self.patience = patience }

    /// The connection must not outlive this waiter.
    func attach(to connection: OpaquePointer) {
        sqlite3_busy_handler(
            connection,
            { waiter, attempt in
                waiter.map { Unmanaged<BusyWaiter>.fromOpaque($0).takeUnretainedValue().wait(attempt) } == true ? 1 : 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private func wait(_ attempt: Int32) -> Bool {
        if attempt == 0 { deadline = .now + patience }
        guard .now < deadline else { return false }
        Threads.sleep(for: Self.longestStep * Double.random(in: 0.1...0.9))
        return true
    }
}
