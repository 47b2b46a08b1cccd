import Dispatch
import Synchronization

extension Array where Element: Sendable {
    /// Transforms consecutive batches of `size` elements and joins the results in order, on all cores if there are at
    /// least `threshold` elements.
    ///
    /// The threshold should be a few milliseconds' work. For less, starting threads and waiting for one that the system
    /// has set aside cost more than they save.
    func flatMapInBatches<Output: Sendable>(
        of size: Int, inParallelFrom threshold: Int, _ transform: @Sendable (ArraySlice<Element>) -> [Output]
    ) -> [Output] {
        guard count >= threshold else {
            return stride(from: 0, to: count, by: size).flatMap { transform(self[$0...].prefix(size)) }
        }
        let batchCount: Int = (count + size - 1) / size
        let results: Mutex<[[Output]]> = Mutex([[Output]](repeating: [], count: batchCount))
        DispatchQueue.concurrentPerform(iterations: batchCount) { batch in
            let result: [Output] = transform(self[(batch * size)...].prefix(size))
            results.withLock { $0[batch] = result }
        }
        return results.withLock { results in
            var joined: [Output] = []
            joined.reserveCapacity(results.reduce(0) { $0 + $1.count })
            for result in results { joined += result }
            return joined
        }
    }
}
