import CSQLite
import Synchronization
import WhistleSystem

/// A read holds writers off, and a waiting writer holds every other read off. So a long read is done in slices.
extension Database {
    /// In rows. The least keeps the cost of a statement small, and the most bounds a slice that turns out costly.
    private static let sliceSizes: ClosedRange<Int64> = 256...16_384
    /// Steps of SQLite's machine between two looks at the clock: about half a millisecond.
    private static let stepsPerLook: Int32 = 10_000

    /// Calls `body` with ranges of ids that together cover `table`, and lets writers in between them.
    func forEachSlice(of table: SQL, descending: Bool = false, _ body: (ClosedRange<Int64>) throws -> Void) throws {
        let direction: SQL = descending ? "DESC" : "ASC"
        let beyond: SQL = descending ? "<" : ">"
        var size: Int64 = Self.sliceSizes.lowerBound
        var next: Int64? = try value("SELECT id FROM \(table) ORDER BY id \(direction) LIMIT 1")
        while let first = next {
            try pause()
            let start: ContinuousClock.Instant = .now
            let last: Int64 = descending ? max(first, .min + size) - size : min(first, .max - size) + size
            try body(min(first, last)...max(first, last))
            let isQuick: Bool = .now - start < Self.sliceTime / 2
            size = isQuick ? min(size * 2, Self.sliceSizes.upperBound) : max(size / 2, Self.sliceSizes.lowerBound)
            next = try value("SELECT id FROM \(table) WHERE id \(beyond) \(last) ORDER BY id \(direction) LIMIT 1")
        }
    }

    /// Reads a whole table in slices. Counting its rows in `body` is quicker than the sort of a GROUP BY.
    func forEachRow(
        in table: SQL, as alias: SQL = "w", selecting columns: SQL, where condition: SQL = "TRUE", _ body: (Row) -> Void
    ) throws {
        try forEachSlice(of: table) { ids in
            let slice: SQL = "\(table) \(alias) NOT INDEXED WHERE id \(SQL.between(ids))"
            try forEachRow(of: "SELECT \(columns) FROM \(slice) AND \(condition)", body)
        }
    }

    /// Runs the queries of `body`, and gives up with nil once they have worked for as long as two slices.
    func unlessSlow<Result>(_ body: () throws -> Result) throws -> Result? {
        var start: Duration?
        return try withUnsafeMutablePointer(to: &start) { start in
            sqlite3_progress_handler(
                handle, Self.stepsPerLook,
                { context in
                    guard let start = context?.assumingMemoryBound(to: Duration?.self) else { return 0 }
                    let now: Duration = Threads.processorTime
                    start.pointee = start.pointee ?? now
                    return now - (start.pointee ?? now) > Database.sliceTime * 2 ? 1 : 0
                }, start)
            defer { sqlite3_progress_handler(handle, 0, nil, nil) }
            do { return try body() } catch let error as SQLiteError where error.code == SQLITE_INTERRUPT { return nil }
        }
    }
}

extension SQL {
    static func between(_ ids: ClosedRange<Int64>) -> SQL { "BETWEEN \(ids.lowerBound) AND \(ids.upperBound)" }
}

/// Makes this process's reads of one file all stop for a moment, when a writer is at work.
///
/// A process holds one lock on a file for all of its connections. If their reads overlapped without a gap, it would
/// never give that up, and no other program could commit.
struct ReadGaps: Sendable {
    private struct State {
        var reads: Int = 0
        /// When nothing was being read or no writer was at work, the last time.
        var lastGap: ContinuousClock.Instant = .now
    }

    /// Each commit of another program may wait this long, beside some 5 ms of its own.
    private static let longestOverlap: Duration = .milliseconds(20)
    /// Several times the longest slice of a read. Waiting longer for one that has no slices would only stall the rest.
    private static let longestWait: Duration = .milliseconds(100)
    private static let byPath: Mutex<[FilePath: ReadGaps]> = Mutex([:])

    private let state: Monitor<State> = Monitor(State())

    static func of(_ path: FilePath) -> ReadGaps {
        byPath.withLock { byPath in
            let gaps: ReadGaps = byPath[path] ?? ReadGaps()
            byPath[path] = gaps
            return gaps
        }
    }

    /// Waits until a read may begin.
    func enter(isWriterAtWork: () -> Bool) {
        let hasEntered: Bool = state.wait(atMost: Self.longestWait) { state in
            if state.reads == 0 || .now - state.lastGap > Self.longestOverlap {
                guard state.reads == 0 || !isWriterAtWork() else { return false }
                state.lastGap = .now
            }
            state.reads += 1
            return true
        }
        guard !hasEntered else { return }
        state.update(wakingAll: true) { state in
            state.lastGap = .now
            state.reads += 1
        }
    }

    func leave() { state.update(wakingAll: true) { $0.reads -= 1 } }
}
