import Synchronization
import WhistleSystem

/// Makes this process's reads of one file all stop for a moment, when a writer is at work.
///
/// A process holds one lock on a file for all of its connections. If their reads overlapped without a gap, it would
/// never give that up, and no other program could commit.
struct ReadGaps: Sendable {
    private struct State {
        var reads: Int = 0
        /// When nothing was being read or no writer was at work, the last time.
        var lastGap: ContinuousClock.Instant = .now
    }

    /// Each commit of another program may wait this long, beside some 5 ms of its own.
    private static let longestOverlap: Duration = .milliseconds(20)
    /// Several times the longest slice of a read. Waiting longer for one that has no slices would only stall the rest.
    private static let longestWait: Duration = .milliseconds(100)
    private static let byPath: Mutex<[FilePath: ReadGaps]> = Mutex([:])

    private let state: Monitor<State> = Monitor(State())

    static func of(_ path: FilePath) -> ReadGaps {
        byPath.withLock { byPath in
            let gaps: ReadGaps = byPath[path] ?? ReadGaps()
            byPath[path] = gaps
            return gaps
        }
    }

    /// Waits until a read may begin.
    func enter(isWriterAtWork: () -> Bool) {
        let hasEntered: Bool = state.wait(atMost: Self.longestWait) { state in
            if state.reads == 0 || .now - state.lastGap > Self.longestOverlap {
                guard state.reads == 0 || !isWriterAtWork() else { return false }
                state.lastGap = .now
            }
            state.reads += 1
            return true
        }
        guard !hasEntered else { return }
        state.update(wakingAll: true) { state in
            state.lastGap = .now
            state.reads += 1
        }
    }

    func leave() { state.update(wakingAll: true) { $0.reads -= 1 } }
}
