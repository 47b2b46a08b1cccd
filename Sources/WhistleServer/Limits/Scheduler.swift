import Synchronization
import WhistleSystem

/// Shares a few cores among the jobs that decode sound, in turns that end at checkpoints.
///
/// The next turn goes to the job that has run least, so short work never waits for long work. Strangers together leave
/// one core to the members.
final class Scheduler: Sendable {
    private struct Job {
        var requester: Requester
        var timeRun: Duration = .zero
        /// Set while it has a core.
        var turnStart: ContinuousClock.Instant?

        var isRunning: Bool { turnStart != nil }
        var hasStarted: Bool { isRunning || timeRun > .zero }
    }

    /// Most whistles are converted in one turn, and a wait for one is hardly noticed.
    private static let turn: Duration = .milliseconds(200)

    private let limits: ServerLimits
    private let lastTicket: Atomic<Int> = Atomic(0)
    private let jobs: Monitor<[Int: Job]> = Monitor([:])

    init(limits: ServerLimits) { self.limits = limits }

    var isIdle: Bool { jobs.withLock { $0.isEmpty } }

    /// Runs `work` on this thread, or is refused if its first turn does not come in time.
    ///
    /// `requester` is asked over and over, since a member may come to wait for what a stranger started.
    func run<Result>(for requester: @escaping @Sendable () -> Requester, _ work: () throws -> Result) throws -> Result {
        let ticket: Int = lastTicket.add(1, ordering: .relaxed).newValue
        jobs.withLock { $0[ticket] = Job(requester: requester()) }
        defer { jobs.update(wakingAll: true) { $0[ticket] = nil } }
        guard try takeTurn(ticket, for: requester, within: limits.wait) else {
            throw Refusal.busy("the server is decoding as many recordings as it can")
        }
        let giveWay: @Sendable () throws -> Void = { [self] in
            guard let start = jobs.withLock({ $0[ticket]?.turnStart }), .now - start >= Self.turn else { return }
            jobs.update(wakingAll: true) { jobs in
                jobs[ticket]?.timeRun += .now - start
                jobs[ticket]?.turnStart = nil
            }
            _ = try takeTurn(ticket, for: requester, within: nil)
        }
        return try Checkpoint.handled(by: giveWay, work)
    }

    private func takeTurn(_ ticket: Int, for requester: () -> Requester, within wait: Duration?) throws -> Bool {
        let isTaken: Bool = try jobs.waitAtCheckpoints(atMost: wait) { jobs in
            jobs[ticket]?.requester = requester()
            guard next(among: jobs) == ticket else { return false }
            jobs[ticket]?.turnStart = .now
            return true
        }
        // Another core may be free for the job that is now first.
        jobs.update(wakingAll: true) { _ in }
        return isTaken
    }

    /// The waiting job that may have a core now.
    private func next(among jobs: [Int: Job]) -> Int? {
        let running: [Job] = jobs.values.filter(\.isRunning)
        guard running.count < limits.decodes else { return nil }
        let mayStrangersRun: Bool = running.count { !$0.requester.isMember } < max(1, limits.decodes - 1)
        var started: [Requester: Int] = [:]
        for job in jobs.values where job.hasStarted { started[job.requester, default: 0] += 1 }

        func mayRun(_ job: Job) -> Bool {
            let hasRoom: Bool = job.hasStarted || started[job.requester, default: 0] < limits.decodesPerRequester
            let hasCore: Bool = job.requester.isMember || mayStrangersRun
            return !job.isRunning && hasRoom && hasCore
        }
        func rank(_ ticket: Int, _ job: Job) -> (Duration, Int, Int, Int) {
            (job.timeRun, started[job.requester, default: 0], job.requester.isMember ? 0 : 1, ticket)
        }
        return jobs.filter { mayRun($0.value) }.min { rank($0.key, $0.value) < rank($1.key, $1.value) }?.key
    }
}
