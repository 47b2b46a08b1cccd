import Dispatch
import Synchronization

extension Array where Element: Sendable {
    /// Transforms consecutive batches of `size` elements on all cores, and joins the results in order.
    func flatMapInParallel<Output: Sendable>(
        batchesOf size: Int, _ transform: @Sendable (ArraySlice<Element>) -> [Output]
    ) -> [Output] {
        guard count > size else { return transform(self[...]) }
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
