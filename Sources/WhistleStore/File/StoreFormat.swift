import CSchema
import WhistleModel
import WhistleSystem

/// The schema, and the steps that bring a store of any earlier version up to it.
struct StoreFormat: Sendable {
    /// One step from a version to the next. It runs in a transaction. It should read no whistles, so that it is quick,
    /// and so that a damaged store can still be opened and rescued.
    typealias Migration = @Sendable (Database) throws -> Void

    /// To change the format: start a new version at the end of schema.sql, raise its `user_version`, and append the
    /// step here.
    static let current: StoreFormat = StoreFormat(
        migrations: (2...3).map { version in { try $0.execute(script: statements(ofVersion: version)) } })

    private static let signature: [UInt8] = Array("SQLite format 3\0".utf8)
    private static let applicationID: [UInt8] = Array("WHSL".utf8)

    /// The first step leads from version 1 to 2.
    let migrations: [Migration]

    var version: Int { migrations.count + 1 }

    /// What schema.sql has under the heading of this version.
    private static func statements(ofVersion version: Int) -> String {
        String(cString: whistle_schema()).split(separator: "\n").drop { $0 != "-- Version \(version)" }
            .prefix { $0 != "-- Version \(version + 1)" }.joined(separator: "\n")
    }

    /// Refuses a file that is neither ours nor blank. It judges by the header alone, because even a query may write to
    /// another program's database, to finish its journal.
    func verifyOwnership(of database: Database, at path: FilePath) throws(WhistleError) {
        let header: [UInt8] = database.leadingBytes(100)
        if header.isEmpty { return }
        if header.count == 100, header.starts(with: Self.signature) {
            let isBlank: Bool = (header[40..<44] + header[60..<64] + header[68..<72]).allSatisfy { $0 == 0 }
            if isBlank || header[68..<72].elementsEqual(Self.applicationID) { return }
        }
        throw WhistleError(
            .storeForeign, "\(path) is not a whistle store, and was left untouched",
            remedy: .chooseAStore)
    }

    /// The version of the store: 0 if it is blank. Refuses one from a later release.
    @discardableResult
    func version(of database: Database, at path: FilePath) throws -> Int {
        let found: Int = try database.value("PRAGMA user_version") ?? 0
        guard (0...version).contains(found) else {
            throw WhistleError(
                .storeTooNew,
                "the store \(path) is from a newer release (format \(found); this one reads \(version)), "
                    + "and was left untouched", remedy: "Upgrade whistle.")
        }
        return found
    }

    /// Gives a blank database the schema, unless another process does so first.
    func create(in database: Database, at path: FilePath) throws {
        // The schema says so too, but these have no effect inside a transaction.
        try database.execute(script: "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL")
        try database.writing {
            guard try version(of: database, at: path) == 0 else { return }
            try database.execute(script: String(cString: whistle_schema()))
        }
    }

    /// Runs each missing step in a transaction that also records it, so an interruption leaves a whole store.
    func migrate(_ database: Database, at path: FilePath) throws {
        for (from, migration) in zip(1..., migrations) {
            try database.writing {
                guard try version(of: database, at: path) == from else { return }
                try migration(database)
                try database.execute(script: "PRAGMA user_version = \(from + 1)")
            }
        }
    }
}
