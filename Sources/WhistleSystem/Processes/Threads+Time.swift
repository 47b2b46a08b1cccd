import Glibc

extension Threads {
    /// How long the calling thread has run. Unlike the time of day, this does not depend on what else the machine does.
    package static var processorTime: Duration {
        var time: timespec = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
    }
}
