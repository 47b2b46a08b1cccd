import CSQLite
import WhistleSystem

/// Waits for a lock in short steps of random length.
///
/// SQLite's own wait grows to 100 ms a step, so it keeps missing the gaps between the transactions of a long import.
final class BusyWaiter {
    /// A gap between two transactions that every waiter will notice.
    static let longestStep: Duration = .milliseconds(4)

    private let patience: Duration
    private var deadline: ContinuousClock.Instant = .now

    init(patience: Duration) { self.patience = patience }

    /// The connection must not outlive this waiter.
    func attach(to connection: OpaquePointer) {
        sqlite3_busy_handler(
            connection,
            { waiter, attempt in
                waiter.map { Unmanaged<BusyWaiter>.fromOpaque($0).takeUnretainedValue().wait(attempt) } == true ? 1 : 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private func wait(_ attempt: Int32) -> Bool {
        if attempt == 0 { deadline = .now + patience }
        guard .now < deadline else { return false }
        Threads.sleep(for: Self.longestStep * Double.random(in: 0.1...0.9))
        return true
    }
}
