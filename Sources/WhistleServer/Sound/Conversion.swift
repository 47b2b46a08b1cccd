import WhistleSystem

/// An MP3 that is being written on a thread of its own, or has been. The work stops when nobody listens.
struct Conversion: Sendable {
    /// Keeps the conversion going for as long as it lives.
    final class Interest: Sendable {
        let conversion: Conversion

        fileprivate init(in conversion: Conversion) { self.conversion = conversion }

        deinit {
            conversion.state.withLock { state in
                state.listeners -= 1
                state.lastLeft = .now
            }
        }
    }

    private struct State {
        /// Who started it, or a member who came later.
        var requester: Requester
        var listeners: Int = 0
        var lastLeft: ContinuousClock.Instant = .now
        var size: Int = 0
        /// The first bytes as they were first written. The encoder changes them at its end.
        var head: [UInt8] = []
        var outcome: Result<Void, any Error>?

        var hasFailed: Bool { if case .failure = outcome { true } else { false } }
    }

    /// A player that seeks hangs up, and is back within this time.
    private static let grace: Duration = .seconds(1)
    /// More than an MP3's first frame.
    private static let headSize: Int = 1024

    let file: File
    private let state: Monitor<State>

    /// The bytes written so far.
    var size: Int { state.withLock { $0.size } }

    /// Has `fill` write a new one when its turn comes, and returns at once.
    static func start(
        for requester: Requester, on scheduler: Scheduler, _ fill: @escaping @Sendable (File) throws -> Void
    )
        throws -> Interest
    {
        let conversion = Conversion(file: try File.scratch(), state: Monitor(State(requester: requester)))
        guard let interest = conversion.interest(of: requester), Threads.detach({ conversion.run(on: scheduler, fill) })
        else { throw Refusal.busy("the server cannot start another thread") }
        return interest
    }

    /// Nil if it has failed or was given up, and is of no use to anyone.
    func interest(of requester: Requester) -> Interest? {
        state.withLock { state in
            guard !state.hasFailed else { return nil }
            if requester.isMember { state.requester = requester }
            state.listeners += 1
            return Interest(in: self)
        }
    }

    /// Waits until the file has a byte at `offset`, or is complete.
    func wait(for offset: Int) throws {
        _ = try state.waitAtCheckpoints(atMost: nil) { $0.size > offset || $0.outcome != nil }
        try state.withLock { try $0.outcome?.get() }
    }

    /// Up to `count` of the bytes at `offset`, the same before and after the file is complete. Empty past its end.
    func read(_ count: Int, at offset: Int) throws -> [UInt8] {
        try wait(for: offset)
        let head: [UInt8] = state.withLock { $0.head }
        return offset < head.count ? Array(head[offset...].prefix(count)) : try file.read(count, at: offset)
    }

    private func run(on scheduler: Scheduler, _ fill: (File) throws -> Void) {
        let outcome: Result<Void, any Error> = Result {
            try Checkpoint.handled(by: { try self.noteProgress() }) {
                try scheduler.run(for: { self.state.withLock { $0.requester } }, { try fill(file) })
            }
            let size: Int = try file.status().size
            state.withLock { $0.size = size }
        }
        state.update(wakingAll: true) { $0.outcome = outcome }
    }

    private func noteProgress() throws {
        let size: Int = try file.status().size
        try state.withLock { state in
            if state.listeners == 0, .now - state.lastLeft > Self.grace { state.outcome = .failure(Refusal.hungUp) }
            try state.outcome?.get()
            if state.head.isEmpty, size >= Self.headSize { state.head = try file.read(Self.headSize, at: 0) }
        }
        if size >= Self.headSize { state.update(wakingAll: true) { $0.size = size } }
    }
}
