import CSQLite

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

extension Database {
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
