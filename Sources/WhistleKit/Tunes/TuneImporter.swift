import WhistleCore
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// Reads files on all cores and stores their tunes, with only a few megabytes of either in memory.
struct TuneImporter {
    private static let filesPerBatch: Int = 2_048
    private static let bytesPerBatch: Int = 2 << 20
    /// Keeps one transaction to a few tens of milliseconds.
    private static let tunesPerTransaction: Int = 2_000

    var report: TuneReport = TuneReport()

    private let store: Store
    private var earlier: EarlierTunes
    private var batch: [(file: FoundFile, origin: FilePath?)] = []
    private var batchBytes: Int = 0
    /// The tunes of the present file so far, and how many of them were stored already.
    private var tuneCount: Int = 0
    private var knownCount: Int = 0

    init(store: Store) throws {
        self.store = store
        earlier = try store.read(EarlierTunes.init)
    }

    /// `origin` is where the file will be looked for when it is added again or removed.
    mutating func add(_ file: FoundFile, origin: FilePath?) throws {
        batch.append((file, origin))
        batchBytes += (try? file.content.get().count) ?? 0
        if batch.count >= Self.filesPerBatch || batchBytes >= Self.bytesPerBatch { try runBatch() }
    }

    mutating func finish() throws -> TuneReport {
        try runBatch()
        try store.packTunes()
        return report
    }

    private mutating func runBatch() throws {
        try Pipeline.run(batch, window: 256) {
            TunePortion(of: $0.file, origin: $0.origin)
        } consume: { portions in
            var ready: [TunePortion] = []
            for var portion in portions {
                while !portion.isLast {
                    try save(ready + [portion])
                    ready = []
                    portion.advance()
                }
                ready.append(portion)
            }
            try save(ready)
        }
        batch = []
        batchBytes = 0
    }

    private mutating func save(_ portions: [TunePortion]) throws {
        let tunes: [NewTune] = portions.flatMap(\.tunes)
        var outcomes: ArraySlice<EarlierTunes.Outcome> = []
        for start in stride(from: 0, to: tunes.count, by: Self.tunesPerTransaction) {
            outcomes += try store.write { database in
                try tunes[start...].prefix(Self.tunesPerTransaction).map { try earlier.save($0, in: database) }
            }
            store.yield()
        }
        for portion in portions {
            count(outcomes.prefix(portion.tunes.count), of: portion)
            outcomes.removeFirst(portion.tunes.count)
        }
    }

    private mutating func count(_ outcomes: ArraySlice<EarlierTunes.Outcome>, of portion: TunePortion) {
        report.added += outcomes.count { $0 == .added }
        report.mended += outcomes.count { $0 == .mended }
        report.skipped += portion.report.skipped
        report.failed += portion.report.failed
        report.warnings += portion.report.warnings
        tuneCount += outcomes.count
        knownCount += outcomes.count { $0 == .known }
        guard portion.isLast else { return }
        if knownCount > 0 {
            let reason: String = tuneCount == 1 ? "already stored" : "\(knownCount.counting("tune")) already stored"
            report.skipped.append(PassedOver(path: portion.path, reason: reason))
        }
        tuneCount = 0
        knownCount = 0
    }
}
