import Synchronization
import WhistleKit
import WhistleSystem

/// The owner's store, as many requests use it at once while the command line does too.
final class SharedStore: Sendable {
    private let environment: Environment
    private let patience: Duration
    private let readers: Readers
    private let writer: Store
    private let writes: Gate
    private let longWrites: Gate
    private let lastWrite: Mutex<ContinuousClock.Instant> = Mutex(.now)

    /// Writes that follow each other more closely than this leave a pause, in which the others' waits for the lock end.
    private static let crowdedGap: Duration = .milliseconds(4)

    init(of owner: Whistler, limits: ServerLimits) {
        (environment, patience) = (owner.environment, limits.wait)
        readers = Readers(path: owner.storePath, patience: patience)
        writer = Store(path: owner.storePath, patience: patience)
        writes = Gate(width: 1, wait: patience, refusal: .storeBusy)
        longWrites = Gate(width: limits.longWrites, wait: patience, refusal: .storeBusy)
    }

    func read<Result>(as person: PersonName, _ body: (Whistler) throws -> Result) throws -> Result {
        try readers.lend { try body(Whistler(person: person, store: $0, environment: environment)) }
    }

    /// The person on a connection of their own, for work that takes a while and uses the store only now and then.
    func apart(_ person: PersonName) -> Whistler {
        Whistler(person: person, store: Store(path: writer.path, patience: patience), environment: environment)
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
        try longWrites.pass { try body(apart(person)) }
    }

    /// Whose token this is now. Nothing is remembered, so a revocation holds from the next request on.
    func guest(withToken token: String) throws -> PersonName? {
        try read(as: .nobody) { try $0.guest(withToken: token) }
    }
}
