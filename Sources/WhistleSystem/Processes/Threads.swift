import CSystem
import Glibc

/// Plain threads, for work that blocks on files, locks and other programs.
package enum Threads {
    private final class Work {
        let body: () -> Void
        init(_ body: @escaping () -> Void) { self.body = body }
    }

    /// How many cores this process may use.
    package static let coreCount: Int = max(1, Int(whistle_core_count()))

    /// How long the calling thread has run. Unlike the time of day, this does not depend on what else the machine does.
    package static var processorTime: Duration {
        var time: timespec = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
    }

    package static func sleep(for duration: Duration) {
        let (seconds, attoseconds): (Int64, Int64) = max(duration, .zero).components
        var time: timespec = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
        while nanosleep([time], &time) == -1, errno == EINTR {}
    }

    /// Runs `body` on a new thread, and returns false if none could be started.
    @discardableResult
    package static func detach(_ body: @escaping @Sendable () -> Void) -> Bool {
        let work: Unmanaged<Work> = .passRetained(Work(body))
        let code: Int32 = whistle_start_thread(
            { pointer in
                if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body() }
            }, work.toOpaque())
        if code != 0 { work.release() }
        return code == 0
    }
}
