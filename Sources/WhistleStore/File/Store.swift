import Synchronization
import WhistleModel
import WhistleSystem

/// One store file. A closure scopes each transaction, and throwing rolls it back.
///
///     let genres = try store.read { try $0.genreNames() }
///
/// Nothing is opened until the first transaction. A missing store reads as an empty one, and the first write that
/// succeeds creates it. Threads take turns on one connection, so a closure must not start another transaction.
package final class Store: Sendable {
    /// How long a transaction waits for another program's lock.
    package static let defaultPatience: Duration = .seconds(15)
    package static var formatVersion: Int { StoreFormat.current.version }

    package let path: FilePath
    package let isPrivate: Bool
    let patience: Duration
    private let format: StoreFormat
    private let opener: Mutex<Opener>

    /// A private store and its folder are closed to other users, also if they exist. Any other follows the umask.
    package convenience init(path: FilePath, patience: Duration = Store.defaultPatience, isPrivate: Bool = false) {
        self.init(path: path, patience: patience, format: .current, isPrivate: isPrivate)
    }

    init(path: FilePath, patience: Duration, format: StoreFormat, isPrivate: Bool = false) {
        self.isPrivate = isPrivate
        self.path = path
        self.patience = patience
        self.format = format
        opener = Mutex(Opener(path: path, patience: patience, format: format, isPrivate: isPrivate))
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
                let copy = try Database(.openFile(target), patience: patience)
                // A failed copy is thrown away whole, so it needs no journal.
                try copy.execute("PRAGMA journal_mode = OFF")
                try database.copy(to: copy)
            } catch let error as SQLiteError where !error.isDamage && error.explained(at: path).code != .storeBusy {
                throw WhistleError(.system, "cannot write the backup: \(error.message)", remedy: "Is the disk full?")
            }
        }
    }

    // Getting out of a full disk. Each step needs well under `roomToDelete` for its journal, and makes room for the next.

    /// The free space in which any recording can be deleted.
    static let roomToDelete: Int = 1 << 20
    /// 8 MB of pages, like the audio of one transaction.
    private static let largestStep: Int = 512

    /// Gives back the space of staged audio that no whistle came to use.
    package func discard(_ audio: IncomingAudio) {
        guard let id = audio.staged, (try? read { try $0.audio(id) }) == nil else { return }
        try? write { try $0.abandon(id) }
        sweep()
    }

    /// Erases the audio that deletes and interrupted imports left, in short transactions.
    ///
    /// It gives up at a failure, which must not stand in the way of a save: the next writer tries again.
    package func sweep() {
        while (try? read { try $0.hasUnusedAudio() }) == true, (try? write { try $0.eraseSomeUnusedAudio() }) != nil {
            yield()
        }
    }

    /// Gives the pages that the last write left free back to the disk, in steps that fit the room there is.
    ///
    /// It gives up at any other failure, and the next write goes on.
    func shrink() {
        var step: Int = Self.largestStep
        var isUnfinished: Bool = true
        while isUnfinished, step > 0 {
            yield()
            do {
                isUnfinished = try connected { database in
                    try database.shrink(by: step)
                    return database.vacuum.isUnfinished
                }
                step = min(step * 2, Self.largestStep)
            } catch {
                guard (error as? WhistleError)?.code == .diskFull else { return }
                step /= 4
            }
        }
    }
}
