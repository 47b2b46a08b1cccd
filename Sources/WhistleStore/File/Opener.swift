import WhistleModel
import WhistleSystem

/// Opens a store's file when it is needed, and stands in for one that is missing or cannot be upgraded.
struct Opener {
    let path: FilePath
    let patience: Duration
    let format: StoreFormat
    /// Whether the store and its folder are closed to other users, whatever the umask says.
    let isPrivate: Bool
    var file: Database?
    /// An empty store in memory, which is read in place of a missing file.
    var standIn: Database?
    /// What is read in place of an older store that cannot be upgraded, and when that store was last changed.
    var copy: (database: Database, modified: Double)?

    /// The file, or else what stands in for it.
    mutating func readable() throws -> Database {
        do {
            if let file = try existing() { return file }
        } catch let error as SQLiteError where [.readOnly, .diskFull].contains(error.explained(at: path).code) {
            return try upgradedCopy()
        }
        let database: Database = try standIn ?? empty()
        standIn = database
        return database
    }

    /// The file, brought up to date; nil while the store is missing or blank.
    mutating func existing() throws -> Database? {
        if let file, !file.hasMoved { return file }
        file = nil
        if isPrivate { for each in [path.parent, path] { FileSystem.closeToOthers(each) } }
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
        file = database
        return database
    }

    /// Makes the file a store, unless another process does so first.
    mutating func create() throws -> Database {
        try FileSystem.createFolder(path.parent, mode: isPrivate ? 0o700 : 0o777)
        do {
            // SQLite would make it 0644 whatever the umask, which shuts out the rest of a group.
            _ = try File(creating: path, mode: isPrivate ? 0o600 : 0o666)
        } catch  where error.isExistingFile {
            // It is blank, or another process made it just now.
        }
        let database: Database = try connect()
        try format.create(in: database, at: path)
        FileSystem.synchronizeFolder(path.parent)
        file = database
        return database
    }

    /// A new store in memory.
    func empty() throws -> Database {
        let database = try Database(.memory, patience: patience)
        try format.create(in: database, at: path)
        return database
    }

    /// Lets an older store be read where it cannot be written, as on a backup's drive or a full disk.
    private mutating func upgradedCopy() throws -> Database {
        let modified: Double = try FileSystem.status(of: path).modified
        if let copy, copy.modified == modified { return copy.database }
        let database = try Database(.scratch, patience: patience)
        try connect().copy(to: database)
        try format.migrate(database, at: path)
        copy = (database, modified)
        return database
    }

    private func connect() throws -> Database {
        let database = try Database(.file(path), patience: patience)
        try format.verifyOwnership(of: database, at: path)
        try format.version(of: database, at: path)
        // EXTRA also syncs the removal of the journal, which is the moment of the commit.
        try database.execute(script: "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")
        return database
    }
}
