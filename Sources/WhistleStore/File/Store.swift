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
    /// How long a transaction waits for another program's lock.
    package static let defaultPatience: Duration = .seconds(15)
    package static var formatVersion: Int { StoreFormat.current.version }

    package let path: FilePath
    let patience: Duration
    private let format: StoreFormat
    private let opener: Mutex<Opener>

    package convenience init(path: FilePath, patience: Duration = Store.defaultPatience) {
        self.init(path: path, patience: patience, format: .current)
    }

    init(path: FilePath, patience: Duration, format: StoreFormat) {
        self.path = path
        self.patience = patience
        self.format = format
        opener = Mutex(Opener(path: path, patience: patience, format: format))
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
        return try locked { opener in
            func commit(to database: Database) throws -> Result {
                let result: Result = try database.writing {
                    try format.version(of: database, at: path)
                    return try body(database)
                }
                hasFreePages = database.vacuum.isUnfinished
                return result
            }
            if let database = try opener.existing() { return try commit(to: database) }
            _ = try commit(to: opener.empty())
            return try commit(to: opener.create())
        }
    }

    /// Pauses between two of many transactions, so that those who wait get their turn.
    package func yield() { Threads.sleep(for: BusyWaiter.longestStep) }

    /// Lends `body` the connection outside any transaction; for a missing store, one to an empty store in memory.
    func connected<Result: Sendable>(_ body: (Database) throws -> Result) throws -> Result {
        try locked { try body($0.readable()) }
    }

    private func locked<Result: Sendable>(_ body: (inout Opener) throws -> Result) throws -> Result {
        do {
            return try opener.withLock { try body(&$0) }
        } catch let error as SQLiteError {
            throw error.explained(at: path)
        }
    }
}
