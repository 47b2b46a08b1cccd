import Synchronization
import WhistleSystem

/// The sounds that were converted last, in files without names. It knows nothing of who may hear them.
final class AudioCache: Sendable {
    private let limits: ServerLimits
    private let scheduler: Scheduler
    /// The most recently used comes last.
    private let entries: Mutex<[(key: String, conversion: Conversion)]> = Mutex([])

    init(limits: ServerLimits, scheduler: Scheduler) {
        self.limits = limits
        self.scheduler = scheduler
    }

    /// The conversion for `key`, which `fill` begins if there is none. It stays of use after the cache has dropped it.
    func interest(in key: String, of requester: Requester, fill: @escaping @Sendable (File) throws -> Void) throws
        -> Conversion.Interest
    {
        try entries.withLock { entries in
            let known: Conversion? = entries.firstIndex { $0.key == key }.map { entries.remove(at: $0).conversion }
            let interest: Conversion.Interest =
                try known?.interest(of: requester) ?? Conversion.start(for: requester, on: scheduler, fill)
            while entries.count >= limits.cachedFiles
                || entries.reduce(0, { $0 + $1.conversion.size }) > limits.cachedBytes
            {
                entries.removeFirst()
            }
            entries.append((key, interest.conversion))
            return interest
        }
    }
}
