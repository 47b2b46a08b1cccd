import WhistleCore
import WhistleModel
import WhistleStore

/// Commits steps in order: small recordings share a transaction, and so the wait for the disk.
struct ImportCommitter {
    /// How long transactions may follow each other before a pause lets other programs in.
    private static let longestTurn: Duration = .milliseconds(50)

    private let store: Store
    private var lastPause: ContinuousClock.Instant = .now
    /// A failure that every later step would meet too, each after its own wait.
    private var obstacle: WhistleError?

    init(store: Store) { self.store = store }

    mutating func commit(_ steps: [ImportStep], report: (ImportOutcome) throws -> Void) throws {
        var rest: ArraySlice<ImportStep> = steps[...]
        while !rest.isEmpty {
            var bytes: Int = 0
            let fitting: Int = rest.prefix { step in
                if case .ready(let recording, _, _) = step { bytes += recording.audio.size }
                return bytes <= Store.bytesPerTransaction
            }.count
            let group: ArraySlice<ImportStep> = rest.prefix(max(fitting, 1))
            rest = rest.dropFirst(group.count)
            // One bad step must not take the others with it, so a group that fails is tried again one by one.
            let together: [ImportOutcome]? = group.count > 1 && bytes > 0 ? commitTogether(group) : nil
            for outcome in together ?? group.map({ commitAlone($0) }) { try report(outcome) }
            guard bytes > 0, .now - lastPause >= Self.longestTurn else { continue }
            store.yield()
            lastPause = .now
        }
    }

    private mutating func commitTogether(_ group: ArraySlice<ImportStep>) -> [ImportOutcome]? {
        try? attempt { store in
            store.sweep()
            return try store.write { database in
                try group.map { step in
                    switch step {
                    case .ready(let recording, _, let commit): try commit(recording, database)
                    case .decided(let outcome): outcome
                    }
                }
            }
        }
    }

    private mutating func commitAlone(_ step: ImportStep) -> ImportOutcome {
        switch step {
        case .decided(let outcome): return outcome
        case .ready(let recording, let path, let commit):
            do {
                return try attempt { try $0.storing(recording, commit) }
            } catch {
                return .failed(PassedOver(path: path, error: error))
            }
        }
    }

    private mutating func attempt<Result>(_ body: (Store) throws -> Result) throws -> Result {
        if let obstacle { throw obstacle }
        do {
            return try body(store)
        } catch let error as WhistleError where error.code == .storeBusy || error.code == .readOnly {
            obstacle = error
            throw error
        }
    }
}
