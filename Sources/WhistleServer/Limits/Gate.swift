import Synchronization
import WhistleSystem

/// Lets a few threads at a time do something. The others queue, and are refused after a wait.
struct Gate: Sendable {
    private let vacancies: Monitor<Int>
    private let wait: Duration
    private let refusal: Refusal

    init(width: Int, wait: Duration, refusal: Refusal) {
        vacancies = Monitor(width)
        self.wait = wait
        self.refusal = refusal
    }

    func pass<Result>(_ body: () throws -> Result) throws -> Result {
        try enter()
        defer { leave() }
        return try body()
    }

    /// Like `pass`, but `body` queues only at its first checkpoint, and so never if it is quick.
    func passIfLong<Result>(_ body: () throws -> Result) throws -> Result {
        let isLong: Atomic<Bool> = Atomic(false)
        let hasEntered: Atomic<Bool> = Atomic(false)
        defer { if hasEntered.load(ordering: .relaxed) { leave() } }
        let queue: @Sendable () throws -> Void = {
            guard !isLong.exchange(true, ordering: .relaxed) else { return }
            try enter()
            hasEntered.store(true, ordering: .relaxed)
        }
        return try Checkpoint.handled(by: queue, body)
    }

    private func enter() throws {
        let isAdmitted: Bool = try vacancies.waitAtCheckpoints(atMost: wait) { vacancies in
            guard vacancies > 0 else { return false }
            vacancies -= 1
            return true
        }
        guard isAdmitted else { throw refusal }
    }

    private func leave() { vacancies.update(wakingAll: false) { $0 += 1 } }
}

extension Monitor {
    /// Like `wait`, but it passes a checkpoint now and then, and so ends when its client has gone. Nil is no limit.
    func waitAtCheckpoints(atMost timeout: Duration?, until attempt: (inout Value) -> Bool) throws -> Bool {
        let deadline: ContinuousClock.Instant? = timeout.map { .now + $0 }
        while !wait(atMost: .milliseconds(100), until: attempt) {
            try Checkpoint.pass()
            if let deadline, .now >= deadline { return false }
        }
        return true
    }
}

/// Keeps each requester, and all strangers together, to a share of the reads, so that slow ones hold up nobody else.
struct ReadGates: Sendable {
    private struct Allowance {
        let reads: Gate
        /// One at a time. A write waits for every slice under way, and more of them than cores make each last longer.
        let longReads: Gate
        /// The requests that are reading or waiting to.
        var users: Int = 0
    }

    private let limits: ServerLimits
    private let strangers: Gate
    private let allowances: Monitor<[Requester: Allowance]> = Monitor([:])

    init(limits: ServerLimits) {
        self.limits = limits
        strangers = Gate(width: limits.reads / 2, wait: limits.wait, refusal: .storeBusy)
    }

    func pass<Result>(for requester: Requester, _ body: () throws -> Result) throws -> Result {
        let own: Allowance = allowances.withLock { allowances in
            var own: Allowance =
                allowances[requester] ?? Allowance(reads: gate(limits.readsPerRequester), longReads: gate(1))
            own.users += 1
            allowances[requester] = own
            return own
        }
        defer {
            allowances.withLock { allowances in
                allowances[requester]?.users -= 1
                if allowances[requester]?.users == 0 { allowances[requester] = nil }
            }
        }
        func read() throws -> Result { try own.longReads.passIfLong(body) }
        return try own.reads.pass { try requester.isMember ? read() : strangers.pass(read) }
    }

    private func gate(_ width: Int) -> Gate { Gate(width: width, wait: limits.wait, refusal: .storeBusy) }
}
