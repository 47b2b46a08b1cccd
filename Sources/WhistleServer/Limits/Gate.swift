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
