import Synchronization
import WhistleKit
import WhistleSystem

/// The owner's store, as many requests use it at once while the command line does too.
///
/// Reads share one connection. With several, their transactions would overlap without a gap, the process would never
/// give up its lock, and no other program could write.
final class SharedStore: Sendable {
    private let environment: Environment
    private let patience: Duration
    private let reader: Store
    private let writer: Store
    private let reads: Gate
    private let writes: Gate
    private let longWrites: Gate
    private let lastWrite: Mutex<ContinuousClock.Instant> = Mutex(.now)

    /// Writes that follow each other more closely than this leave a pause, in which the others' waits for the lock end.
    private static let crowdedGap: Duration = .milliseconds(4)

    init(of owner: Whistler, limits: ServerLimits) {
        (environment, patience) = (owner.environment, limits.wait)
        reader = Store(path: owner.storePath, patience: patience)
        writer = Store(path: owner.storePath, patience: patience)
        let busy: Refusal = .busy("the store is busy", code: WhistleError.Code.storeBusy.rawValue)
        reads = Gate(width: 1, wait: patience, refusal: busy)
        writes = Gate(width: 1, wait: patience, refusal: busy)
        longWrites = Gate(width: limits.longWrites, wait: patience, refusal: busy)
    }

    func read<Result>(as person: PersonName, _ body: (Whistler) throws -> Result) throws -> Result {
        try reads.pass { try body(listener(person)) }
    }

    /// For work that is mostly decoding, and reads only now and then.
    func listener(_ person: PersonName) -> Whistler {
        Whistler(person: person, store: reader, environment: environment)
    }

    /// Runs a write of one short transaction, when its turn comes.
    func write<Result>(as person: PersonName, _ body: (Whistler) throws -> Result) throws -> Result {
        try writes.pass {
            if lastWrite.withLock({ .now - $0 }) < Self.crowdedGap { writer.yield() }
            defer { lastWrite.withLock { $0 = .now } }
            return try body(Whistler(person: person, store: writer, environment: environment))
        }
    }

    /// Runs a write of many steps on a connection of its own, so that short writes get in between them.
    func writeAtLength<Result>(as person: PersonName, _ body: (Whistler) throws -> Result) throws -> Result {
        try longWrites.pass {
            try body(
                Whistler(person: person, store: Store(path: writer.path, patience: patience), environment: environment))
        }
    }

    /// Whose token this is now. Nothing is remembered, so a revocation holds from the next request on.
    func guest(withToken token: String) throws -> PersonName? {
        try read(as: .nobody) { try $0.guest(withToken: token) }
    }
}
