import Dispatch
import Synchronization

extension Array where Element: Sendable {
    /// Transforms consecutive batches of `size` elements and joins the results in order.
    ///
    /// It uses a core for each `share` of elements, which should be about half a millisecond's work. The calling thread
    /// is one of the workers, and never waits for another that has yet to start.
    package func flatMapInBatches<Output: Sendable>(
        of size: Int, perCore share: Int, _ transform: @escaping @Sendable (ArraySlice<Element>) -> [Output]
    ) -> [Output] {
        let batches: Batches<[Output]> = Batches(count: (count + size - 1) / size) {
            transform(self[($0 * size)...].prefix(size))
        }
        for _ in stride(from: 1, to: Swift.min(Threads.coreCount, count / share), by: 1) {
            Threads.detach(batches.work)
        }
        batches.work()
        return batches.results().reduce(into: []) { $0 += $1 }
    }
}

private final class Batches<Output: Sendable>: Sendable {
    private let count: Int
    private let compute: @Sendable (Int) -> Output
    private let next: Atomic<Int> = Atomic(0)
    private let outputs: Mutex<[Output?]>
    private let finished: DispatchSemaphore = DispatchSemaphore(value: 0)

    init(count: Int, compute: @escaping @Sendable (Int) -> Output) {
        self.count = count
        self.compute = compute
        outputs = Mutex(Array(repeating: nil, count: count))
    }

    /// Takes batches until none is left.
    @Sendable func work() {
        while case let index = next.add(1, ordering: .relaxed).oldValue, index < count {
            let output: Output = compute(index)
            outputs.withLock { $0[index] = output }
            finished.signal()
        }
    }

    func results() -> [Output] {
        for _ in 0..<count { finished.wait() }
        return outputs.withLock { $0.compactMap { $0 } }
    }
}
