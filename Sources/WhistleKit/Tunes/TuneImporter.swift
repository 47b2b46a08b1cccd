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

extension Host {
    /// Adds tunes by handing over one file after another, as a server needs. What else a folder holds stays here.
    package func sendTunes(from paths: [FilePath], starter: Bool, charset: Charset?, progress: (Progress) -> Void)
        throws -> TuneReport
    {
        let walk = FolderWalk(paths, store: nil)
        var report: TuneReport = starter ? try addStarterTunes() : TuneReport()
        report.skipped += walk.skipped
        report.failed += walk.failed
        for (done, found) in walk.files.enumerated() {
            progress(Progress(done: done, total: walk.files.count))
            do {
                if let skip = found.skipAsOtherFile(charset: charset) {
                    report.skipped.append(skip)
                } else {
                    let file = try File(reading: found.path)
                    report.add(try addTunes(in: file, named: found.path.name, charset: charset), in: found.path)
                }
            } catch let error as WhistleError where ![.tooLarge, .usage].contains(error.code) {
                throw error
            } catch {
                report.failed.append(PassedOver(path: found.path, error: error))
            }
        }
        return report
    }
}

extension FolderWalk.Found {
    fileprivate func skipAsOtherFile(charset: Charset?) -> PassedOver? {
        guard !wasNamed else { return nil }
        var contents = FileContents(of: path, wasNamed: false, charset: charset)
        guard let file = contents.next(), file.path == path else { return nil }
        do { _ = try file.tunes() } catch {
            return file.isSkipped(for: error) ? PassedOver(path: path, error: error) : nil
        }
        return nil
    }
}

extension TuneReport {
    /// Adds the report on one file, whose paths start with that file's bare name.
    fileprivate mutating func add(_ other: TuneReport, in file: FilePath) {
        func whole(_ path: FilePath) -> FilePath {
            FilePath(bytes: file.bytes.dropLast(file.name.bytes.count) + path.bytes)
        }
        added += other.added
        mended += other.mended
        skipped += other.skipped.map { PassedOver(path: whole($0.path), reason: $0.reason) }
        failed += other.failed.map { PassedOver(path: whole($0.path), reason: $0.reason) }
        warnings += other.warnings.map { Warning(path: whole($0.path), kind: $0.kind, reason: $0.reason) }
    }
}
