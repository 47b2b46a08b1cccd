import Glibc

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
        var attributes: pthread_condattr_t = pthread_condattr_t()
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
        var deadline: timespec = timespec()
        clock_gettime(CLOCK_MONOTONIC, &deadline)
        let (seconds, attoseconds): (Int64, Int64) = (.nanoseconds(deadline.tv_nsec) + timeout).components
        deadline = timespec(tv_sec: deadline.tv_sec + Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
        repeat {
            if pthread_cond_timedwait(condition, mutex, &deadline) == ETIMEDOUT { return attempt(&value) }
        } while !attempt(&value)
        return true
    }
}
