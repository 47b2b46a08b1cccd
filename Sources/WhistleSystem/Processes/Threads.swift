import CSystem
import Dispatch
import Glibc
import Synchronization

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
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
    }

    package static func sleep(for duration: Duration) {
        let (seconds, attoseconds): (Int64, Int64) = max(duration, .zero).components
        var time = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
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

/// A value that another thread computes meanwhile.
package final class Background<Value: Sendable>: Sendable {
    private let outcome: Mutex<Result<Value, any Error>?> = Mutex(nil)
    private let done: DispatchSemaphore = DispatchSemaphore(value: 0)

    package init(_ compute: @escaping @Sendable () throws -> Value) {
        let work: @Sendable () -> Void = { [self] in
            let result: Result<Value, any Error> = Result(catching: compute)
            outcome.withLock { $0 = result }
            done.signal()
        }
        if !Threads.detach(work) { work() }
    }

    package var isDone: Bool { outcome.withLock { $0 != nil } }

    /// Waits for the value, or throws what computing it threw.
    package func value() throws -> Value {
        while true {
            if let result = outcome.withLock({ $0 }) { return try result.get() }
            done.wait()
            done.signal()
        }
    }
}

/// A value behind a lock, on which threads can also wait for a change.
///
/// It also suits a lock that every request takes. `Mutex` hands itself to the next in line, awake or not, so with many
/// threads each use comes to cost a switch between them.
package final class Monitor<Value>: @unchecked Sendable {
    private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
    private var value: Value

    package init(_ value: Value) {
        self.value = value
        var attributes = pthread_condattr_t()
        pthread_condattr_init(&attributes)
        pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
        pthread_cond_init(condition, &attributes)
        pthread_mutex_init(mutex, nil)
    }

    deinit {
        pthread_cond_destroy(condition)
        pthread_mutex_destroy(mutex)
        condition.deallocate()
        mutex.deallocate()
    }

    package func withLock<Result, Failure>(_ body: (inout Value) throws(Failure) -> Result) throws(Failure) -> Result {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return try body(&value)
    }

    /// Changes the value, and wakes every waiting thread or only the first.
    package func update(wakingAll: Bool, _ change: (inout Value) -> Void) {
        withLock(change)
        _ = wakingAll ? pthread_cond_broadcast(condition) : pthread_cond_signal(condition)
    }

    /// Runs `attempt` now and after each change until it succeeds. False means that time ran out.
    package func wait(atMost timeout: Duration, until attempt: (inout Value) -> Bool) -> Bool {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        if attempt(&value) { return true }
        var deadline = timespec()
        clock_gettime(CLOCK_MONOTONIC, &deadline)
        let (seconds, attoseconds): (Int64, Int64) = (.nanoseconds(deadline.tv_nsec) + timeout).components
        deadline = timespec(tv_sec: deadline.tv_sec + Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
        repeat {
            if pthread_cond_timedwait(condition, mutex, &deadline) == ETIMEDOUT { return attempt(&value) }
        } while !attempt(&value)
        return true
    }
}

/// A place in long work at which whoever started it may hold it up, or end it.
///
///     try Checkpoint.handled(by: { if hasHungUp { throw Gone() } }) { try convert(recording) }
///
/// A handler holds for the work on its own thread. Where there is none, as at the command line, nothing happens.
package enum Checkpoint {
    @TaskLocal private static var handler: (@Sendable () throws -> Void)?

    /// Runs the handlers, the outermost first. It may block, so the caller should hold no lock.
    package static func pass() throws { try handler?() }

    /// Runs `work`, and `added` at each checkpoint that it passes.
    package static func handled<Result>(by added: @escaping @Sendable () throws -> Void, _ work: () throws -> Result)
        throws -> Result
    {
        let outer: (@Sendable () throws -> Void)? = handler
        let both: @Sendable () throws -> Void = {
            try outer?()
            try added()
        }
        return try $handler.withValue(both, operation: work)
    }
}
