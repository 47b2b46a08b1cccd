import Synchronization
import WhistleCore
import WhistleSystem

/// One store file. A closure scopes each transaction, and throwing rolls it back.
///
///     let genres = try store.read { try $0.genres(for: viewer) }
///
/// Nothing is opened until the first transaction. A missing store reads as an empty one, and the first write that
/// succeeds creates it. Threads take turns on one connection, so a closure must not start another transaction.
package final class Store: Sendable {
    private struct Connections {
        var file: Database?
        /// An empty store in memory, which stands in for a missing file.
        var standIn: Database?
        /// What is read in place of an older store that cannot be upgraded, and when that store was last changed.
        var upgradedCopy: (database: Database, modified: Double)?
    }

    /// How long a transaction waits for another program's lock.
    package static let defaultPatience: Duration = .seconds(15)
    package static var formatVersion: Int { StoreFormat.current.version }

    package let path: FilePath
    let patience: Duration
    private let format: StoreFormat
    private let connections: Mutex<Connections> = Mutex(Connections())

    package convenience init(path: FilePath, patience: Duration = Store.defaultPatience) {
        self.init(path: path, patience: patience, format: .current)
    }

    init(path: FilePath, patience: Duration, format: StoreFormat) {
        self.path = path
        self.patience = patience
        self.format = format
    }

    /// Runs `body` on one consistent view of the store. It must not wait for anything: writers wait for it.
    package func read<Result: Sendable>(_ body: (Database) throws -> Result) throws -> Result {
        try connected { database in
            try database.reading {
                try format.version(of: database, at: path)
                return try body(database)
            }
        }
    }

    /// Runs `body` as the only writer, and commits durably unless it throws.
    ///
    /// On a missing store `body` first runs on an empty one in memory, so that a refusal creates no file.
    package func write<Result: Sendable>(_ body: (Database) throws -> Result) throws -> Result {
        var hasFreePages: Bool = false
        defer { if hasFreePages { shrink() } }
        return try locked { connections in
            func commit(to database: Database) throws -> Result {
                let result: Result = try database.writing {
                    try format.version(of: database, at: path)
                    return try body(database)
                }
                hasFreePages = database.vacuum.isUnfinished
                return result
            }
            if let database = try open(&connections.file) { return try commit(to: database) }
            _ = try commit(to: connections.standIn.take() ?? emptyDatabase())
            let database: Database = try create()
            connections.file = database
            return try commit(to: database)
        }
    }

    /// Pauses between two of many transactions, so that those who wait get their turn.
    package func yield() { Threads.sleep(for: BusyWaiter.longestStep) }

    /// Lends `body` the connection outside any transaction; for a missing store, one to an empty store in memory.
    func connected<Result: Sendable>(_ body: (Database) throws -> Result) throws -> Result {
        try locked { connections in
            let file: Database?
            do {
                file = try open(&connections.file)
            } catch let error as SQLiteError where [.readOnly, .diskFull].contains(error.explained(at: path).code) {
                file = try upgradedCopy(&connections)
            }
            if let file { return try body(file) }
            let standIn: Database = try connections.standIn ?? emptyDatabase()
            connections.standIn = standIn
            return try body(standIn)
        }
    }

    private func locked<Result: Sendable>(_ body: (inout Connections) throws -> Result) throws -> Result {
        do {
            return try connections.withLock { try body(&$0) }
        } catch let error as SQLiteError {
            throw error.explained(at: path)
        }
    }

    /// The connection to the file, brought up to date; nil while the store is missing or blank.
    private func open(_ connection: inout Database?) throws -> Database? {
        if let connection, !connection.hasMoved { return connection }
        connection = nil
        do {
            guard try FileSystem.status(of: path).kind == .file else {
                throw WhistleError(
                    .storeForeign, "\(path) is not a file, so it cannot be a store",
                    remedy: "Name a file, such as \(path / "whistle.db").")
            }
        } catch let error as SystemError {
            if error.isMissingFile { return nil }
            throw error
        }
        let database: Database = try connect()
        let version: Int = try format.version(of: database, at: path)
        guard version > 0 else { return nil }
        if version < format.version { try format.migrate(database, at: path) }
        connection = database
        return database
    }

    /// Lets an older store be read where it cannot be written, as on a backup's drive or a full disk.
    private func upgradedCopy(_ connections: inout Connections) throws -> Database {
        let modified: Double = try FileSystem.status(of: path).modified
        if let known = connections.upgradedCopy, known.modified == modified { return known.database }
        let copy: Database = try Database(.scratch, patience: patience)
        try connect().copy(to: copy)
        try format.migrate(copy, at: path)
        connections.upgradedCopy = (copy, modified)
        return copy
    }

    private func create() throws -> Database {
        try FileSystem.createFolder(path.parent)
        do {
            // SQLite would make it 0644 whatever the umask, which shuts out the rest of a group.
            _ = try File(creating: path)
        } catch  where error.isExistingFile {
            // It is blank, or another process made it just now.
        }
        let database: Database = try connect()
        try format.create(in: database, at: path)
        FileSystem.synchronizeFolder(path.parent)
        return database
    }

    private func connect() throws -> Database {
        let database: Database = try Database(.file(path), patience: patience)
        try format.verifyOwnership(of: database, at: path)
        try format.version(of: database, at: path)
        // EXTRA also syncs the removal of the journal, which is the moment of the commit.
        try database.execute(script: "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")
        return database
    }

    private func emptyDatabase() throws -> Database {
        let database: Database = try Database(.memory, patience: patience)
        try format.create(in: database, at: path)
        return database
    }
}
