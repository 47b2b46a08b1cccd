import Dispatch
import Synchronization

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

    /// Waits for the value, or throws what computing it threw.
    package func value() throws -> Value {
        while true {
            if let result = outcome.withLock({ $0 }) { return try result.get() }
            done.wait()
            done.signal()
        }
    }
}
