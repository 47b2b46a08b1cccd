import WhistleKit
import WhistleSystem

/// A few connections that read at the same time, and now and then all stop.
///
/// A process holds one lock on the store for all of its connections. If their reads overlapped without a gap, it would
/// never give that up, and no other program could commit.
struct Readers: Sendable {
    private struct State {
        var idle: [Store]
        /// When no connection was reading, the last time.
        var lastGap: ContinuousClock.Instant = .now
    }

    /// On two cores, eight were faster than two or four, and sixteen no faster than eight.
    private static let count: Int = 8
    /// Each commit of another program may wait this long, beside some 5 ms of its own.
    private static let longestOverlap: Duration = .milliseconds(20)

    private let state: Monitor<State>
    private let patience: Duration

    init(path: FilePath, patience: Duration) {
        state = Monitor(State(idle: (0..<Self.count).map { _ in Store(path: path, patience: patience) }))
        self.patience = patience
    }

    /// Runs `body` with a connection to itself, or is refused after a wait for one.
    func lend<Result>(_ body: (Store) throws -> Result) throws -> Result {
        var (lent, hasRoom): (Store?, Bool) = (nil, false)
        _ = state.wait(atMost: patience) { state in
            if state.idle.count == Self.count { state.lastGap = .now }
            guard state.idle.count == Self.count || .now - state.lastGap < Self.longestOverlap else { return false }
            lent = state.idle.popLast()
            hasRoom = !state.idle.isEmpty
            return lent != nil
        }
        guard let store = lent else { throw Refusal.storeBusy }
        // After a gap there is room for more than the one thread that was woken.
        if hasRoom { state.update(wakingAll: false) { _ in } }
        defer { state.update(wakingAll: false) { $0.idle.append(store) } }
        return try body(store)
    }
}
