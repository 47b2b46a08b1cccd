import Synchronization
import WhistleKit
import WhistleSystem

/// The owner's store, as many requests use it at once while the command line does too.
final class SharedStore: Sendable {
    /// Writes that follow each other more closely than this leave a pause, in which the others' waits for the lock end.
    private static let crowdedGap: Duration = .milliseconds(4)

    private let patience: Duration
    /// The connections that no read is using. The one that was used last, whose cache is warm, comes last.
    private let readers: Monitor<[StoreFile]>
    private let reads: ReadGates
    private let writer: StoreFile
    private let writes: Gate
    private let longWrites: Gate
    private let lastWrite: Mutex<ContinuousClock.Instant> = Mutex(.now)

    init(_ file: StoreFile, limits: ServerLimits) {
        patience = limits.wait
        readers = Monitor((0..<limits.reads).map { _ in file.reconnected(patience: limits.wait) })
        reads = ReadGates(limits: limits)
        writer = file.reconnected(patience: patience)
        writes = Gate(width: 1, wait: patience, refusal: .storeBusy)
        longWrites = Gate(width: limits.longWrites, wait: patience, refusal: .storeBusy)
    }

    /// Runs a read within the share that `requester` has.
    func read<Result>(for requester: Requester, _ body: (StoreFile) throws -> Result) throws -> Result {
        try reads.pass(for: requester) { try readFile(body) }
    }

    /// A connection of its own, for work that takes a while and uses the store only now and then.
    var apart: StoreFile { writer.reconnected(patience: patience) }

    /// Runs a write of one short transaction, when its turn comes.
    func writeFile<Result>(_ body: (StoreFile) throws -> Result) throws -> Result {
        try writes.pass {
            if lastWrite.withLock({ .now - $0 }) < Self.crowdedGap { writer.yield() }
            defer { lastWrite.withLock { $0 = .now } }
            return try body(writer)
        }
    }

    /// Runs a write of many steps on a connection of its own, so that short writes get in between them.
    func writeAtLength<Result>(_ body: (StoreFile) throws -> Result) throws -> Result {
        try longWrites.pass { try body(apart) }
    }

    /// Runs a quick read that counts against nobody.
    func readFile<Result>(_ body: (StoreFile) throws -> Result) throws -> Result {
        var lent: StoreFile?
        _ = readers.wait(atMost: patience) { idle in
            lent = idle.popLast()
            return lent != nil
        }
        guard let store = lent else { throw Refusal.storeBusy }
        defer { readers.update(wakingAll: false) { $0.append(store) } }
        return try body(store)
    }
}
