import WhistleModel
import WhistleSystem

/// Lets each client make a burst of requests, and after that a steady number.
struct RateLimiter: Sendable {
    struct Rate {
        /// How long it takes to earn one more request.
        let interval: Duration
        let burst: Int
    }

    /// At this many clients, those that have been quiet are forgotten; in a flood of addresses, all are.
    private static let capacity: Int = 10_000

    let rate: Rate
    let noun: String
    /// When each client's allowance will be whole again.
    private let recovery: Monitor<[Requester: ContinuousClock.Instant]> = Monitor([:])

    /// Counts a request, or refuses it.
    func charge(_ client: Requester, at now: ContinuousClock.Instant = .now) throws(Refusal) {
        let cost: Duration = rate.interval
        try recovery.withLock { recovery throws(Refusal) in
            let recovered: ContinuousClock.Instant = max(recovery[client] ?? now, now) + cost
            guard recovered - now <= cost * rate.burst else {
                let steady: String =
                    cost > .seconds(1)
                    ? "one every \(cost.components.seconds) seconds" : "\(Int((.seconds(1) / cost).rounded())) a second"
                let wait: Duration = recovered - now - cost * rate.burst
                throw .tooMany("too many \(noun): the limit is \(rate.burst) at once, then \(steady)", wait: wait)
            }
            if recovery.count >= Self.capacity {
                recovery = recovery.filter { $0.value > now }
                if recovery.count > Self.capacity / 2 { recovery = [:] }
            }
            recovery[client] = recovered
        }
    }
}

/// Limits how many of something each person has going at once.
struct Quota: Sendable {
    /// One of them, for as long as this object lives.
    final class Slot: Sendable {
        private let release: @Sendable () -> Void

        fileprivate init(release: @escaping @Sendable () -> Void) { self.release = release }

        deinit { release() }
    }

    let limit: Int
    let noun: String
    private let counts: Monitor<[PersonName: Int]> = Monitor([:])

    func take(for person: PersonName) throws(Refusal) -> Slot {
        try counts.withLock { counts throws(Refusal) in
            guard counts[person, default: 0] < limit else {
                throw .tooMany("too many \(noun): the limit is \(limit) at once for each person")
            }
            counts[person, default: 0] += 1
        }
        return Slot { counts.withLock { $0[person, default: 1] -= 1 } }
    }
}

/// Whom a request counts against, in rates and in queues.
enum Requester: Hashable, Sendable {
    case member(key: String)
    case stranger(Peer)
    /// All who came by links to one whistle.
    case guests(of: Whistle.ID)

    var isMember: Bool { if case .member = self { true } else { false } }
}
