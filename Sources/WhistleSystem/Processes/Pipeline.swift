import Dispatch
import Synchronization

/// Transforms jobs on all cores, and hands the results on in order, a batch at a time.
package final class Pipeline<Job: Sendable, Output: Sendable>: Sendable {
    private struct State {
        var nextJob: Int = 0
        var finished: [Int: Output] = [:]
    }

    private let jobs: [Job]
    private let state: Mutex<State> = Mutex(State())
    private let room: DispatchSemaphore = DispatchSemaphore(value: 0)
    private let progress: DispatchSemaphore = DispatchSemaphore(value: 0)

    private init(jobs: [Job]) { self.jobs = jobs }

    /// Runs `transform` on each job, and `consume` on the calling thread with every result that is ready.
    ///
    /// A slow consumer thus gets larger batches. At most `window` results wait while it works on a batch. If
    /// `consume` throws, no further job starts.
    package static func run(
        _ jobs: [Job], window: Int = 64, transform: @escaping @Sendable (Job) -> Output,
        consume: ([Output]) throws -> Void
    ) rethrows {
        let pipeline = Pipeline(jobs: jobs)
        let workers: Int = (0..<min(Threads.coreCount, jobs.count)).count { _ in
            Threads.detach { while pipeline.work(transform) {} }
        }
        defer {
            pipeline.state.withLock { $0.nextJob = jobs.count }
            pipeline.makeRoom(for: workers)
        }
        pipeline.makeRoom(for: window)
        var consumed: Int = 0
        while consumed < jobs.count {
            if workers == 0 { _ = pipeline.work(transform) }
            pipeline.progress.wait()
            let batch: [Output] = pipeline.takeFinished(from: consumed)
            pipeline.makeRoom(for: batch.count)
            if !batch.isEmpty { try consume(batch) }
            consumed += batch.count
        }
    }

    /// Does one job, and returns false when none is left.
    private func work(_ transform: (Job) -> Output) -> Bool {
        room.wait()
        let index: Int = state.withLock { state in
            defer { state.nextJob += 1 }
            return state.nextJob
        }
        guard index < jobs.count else { return false }
        let output: Output = transform(jobs[index])
        state.withLock { $0.finished[index] = output }
        progress.signal()
        return true
    }

    private func takeFinished(from first: Int) -> [Output] {
        state.withLock { state in
            var batch: [Output] = []
            while let output = state.finished.removeValue(forKey: first + batch.count) { batch.append(output) }
            return batch
        }
    }

    private func makeRoom(for count: Int) { for _ in 0..<count { room.signal() } }
}

extension Array where Element: Sendable {
    /// Transforms consecutive batches of `size` elements and joins the results in order.
    ///
    /// It uses a core for each `share` of elements, which should be about half a millisecond's work. The calling thread
    /// is one of the workers, and never waits for another that has yet to start.
    package func flatMapInBatches<Output: Sendable>(
        of size: Int, perCore share: Int, _ transform: @escaping @Sendable (ArraySlice<Element>) -> [Output]
    ) -> [Output] {
        let batchCount: Int = (count + size - 1) / size
        let next: Atomic<Int> = Atomic(0)
        let outputs: Mutex<[[Output]]> = Mutex([[Output]](repeating: [], count: batchCount))
        let finished = DispatchSemaphore(value: 0)
        let work: @Sendable () -> Void = {
            while case let batch = next.add(1, ordering: .relaxed).oldValue, batch < batchCount {
                let output: [Output] = transform(self[(batch * size)...].prefix(size))
                outputs.withLock { $0[batch] = output }
                finished.signal()
            }
        }
        for _ in stride(from: 1, to: Swift.min(Threads.coreCount, count / share), by: 1) { Threads.detach(work) }
        work()
        for _ in 0..<batchCount { finished.wait() }
        return outputs.withLock { $0.reduce(into: []) { $0 += $1 } }
    }
}
