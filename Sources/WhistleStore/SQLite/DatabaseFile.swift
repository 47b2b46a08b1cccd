import CSQLite
import WhistleSystem

extension Database {
    /// Pages copied under one lock: 16 MB.
    private static let pagesPerStep: Int32 = 1024
    /// A write by someone else restarts a copy. After this many, the copy holds writers off and finishes.
    private static let restartsAllowed: Int = 3

    private var file: UnsafeMutablePointer<sqlite3_file>? {
        var file: UnsafeMutablePointer<sqlite3_file>?
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file)
        return file
    }

    /// Whether any connection of any process is in a transaction that writes.
    var isWriterAtWork: Bool {
        var isReserved: Int32 = 0
        _ = file?.pointee.pMethods?.pointee.xCheckReservedLock(file, &isReserved)
        return isReserved != 0
    }

    /// The first `count` bytes of the file, or all of a shorter one, read without a lock or a journal.
    ///
    /// It goes through SQLite's own descriptor, since closing a second one would drop every lock of this process.
    func leadingBytes(_ count: Int) -> [UInt8] {
        var size: sqlite3_int64 = 0
        guard let methods = file?.pointee.pMethods?.pointee, methods.xFileSize(file, &size) == SQLITE_OK else {
            return []
        }
        // SQLite gives the size of a one-byte file as 0, and would write over it.
        var bytes: [UInt8] = Array(repeating: 0, count: min(count, max(Int(size), 1)))
        return methods.xRead(file, &bytes, Int32(bytes.count), 0) == SQLITE_OK || size > 0 ? bytes : []
    }

    /// Runs reads that seldom come back to a page. A few reused buffers are then quicker than a cache of fresh memory.
    func readingPagesOnce<Result>(_ body: () throws -> Result) throws -> Result {
        try execute(script: "PRAGMA cache_size = 8")
        defer { try? execute(script: "PRAGMA cache_size = -2000") }
        return try body()
    }

    /// Whether the file was deleted or replaced since it was opened.
    var hasMoved: Bool {
        var moved: Int32 = 0
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved)
        return moved != 0
    }

    /// Makes `target` a copy of this database as it was at one moment.
    func copy(to target: Database) throws(SQLiteError) {
        guard let backup = sqlite3_backup_init(target.handle, "main", handle, "main") else {
            throw SQLiteError(target.handle)
        }
        var restarts: Int = 0
        var remaining: Int32 = .max
        var code: Int32 = SQLITE_OK
        while code == SQLITE_OK {
            code = sqlite3_backup_step(backup, restarts < Self.restartsAllowed ? Self.pagesPerStep : -1)
            if sqlite3_backup_remaining(backup) >= remaining { restarts += 1 }
            remaining = sqlite3_backup_remaining(backup)
        }
        sqlite3_backup_finish(backup)
        guard code == SQLITE_DONE else { throw SQLiteError(code: code) }
    }

    /// Where a database lives.
    enum Place {
        /// A file that exists, and is read-only if it cannot be written.
        case file(FilePath)
        /// A file that nobody else uses, and that must outlive the connection. It can have no journal.
        case openFile(File)
        case memory
        /// A file without a name.
        case scratch

        var name: FilePath {
            switch self {
            // An absolute path cannot be taken for a URI or for ":memory:".
            case .file(let path): path.absolute
            case .openFile(let file): FilePath(String(file.descriptor))
            case .memory: ":memory:"
            case .scratch: ""
            }
        }

        var vfs: String {
            if case .openFile = self { DescriptorVFS.name } else { "unix" }
        }
    }

    /// Gives up to `pages` free pages back to the disk, in a transaction of its own.
    func shrink(by pages: Int) throws {
        vacuum.step = pages
        defer { vacuum.step = Vacuum.usualStep }
        try writing {}
    }

    /// Runs `body`, whose freed pages are not blanked first, which would take as much journal. None of them stays in
    /// the file even so: shrinking it writes over each, or cuts it off.
    func withoutBlankingPages(_ body: () throws -> Void) throws {
        try execute(script: "PRAGMA secure_delete = FAST")
        defer { try? execute(script: "PRAGMA secure_delete = ON") }
        try body()
    }
}

/// Decides how many free pages a commit gives back to the disk.
///
/// SQLite shrinks a file by moving its last pages into the free ones, and each move costs a page of journal. Left to
/// itself it moves all at once, so that to delete 8 MB takes 8 MB of room.
final class Vacuum {
    /// What an ordinary commit gives back: enough for the pages that an edit frees, at 128 kB of journal.
    static let usualStep: Int = 4

    /// The most pages that a commit gives back.
    var step: Int = Vacuum.usualStep
    /// Whether the last commit that met free pages left some.
    var isUnfinished: Bool = false

    /// The connection must not outlive this object.
    func attach(to connection: OpaquePointer) {
        sqlite3_autovacuum_pages(
            connection,
            { vacuum, _, _, freePages, _ in
                guard let vacuum = vacuum.map({ Unmanaged<Vacuum>.fromOpaque($0).takeUnretainedValue() }) else {
                    return freePages
                }
                vacuum.isUnfinished = freePages > vacuum.step
                return min(freePages, UInt32(clamping: vacuum.step))
            }, Unmanaged.passUnretained(self).toOpaque(), nil)
    }
}
