import Synchronization
import WhistleCore

/// Limits how many of something each person has going at once.
final class Quota: Sendable {
    /// One of them, for as long as this object lives.
    final class Slot {
        private let release: () -> Void

        fileprivate init(release: @escaping () -> Void) { self.release = release }

        deinit { release() }
    }

    private let limit: Int
    private let noun: String
    private let counts: Mutex<[PersonName: Int]> = Mutex([:])

    init(_ limit: Int, of noun: String) {
        self.limit = limit
        self.noun = noun
    }

    func take(for person: PersonName) throws(Refusal) -> Slot {
        try counts.withLock { counts throws(Refusal) in
            guard counts[person, default: 0] < limit else {
                throw .tooMany("too many \(noun): the limit is \(limit) at once for each person")
            }
            counts[person, default: 0] += 1
        }
        return Slot { self.counts.withLock { $0[person, default: 1] -= 1 } }
    }
}
