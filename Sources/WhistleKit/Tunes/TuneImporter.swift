import WhistleEngine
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
    private var saver: TuneSaver = TuneSaver()
    private var batch: [(file: FoundFile, book: FilePath)] = []
    private var batchBytes: Int = 0
    /// The tunes of the present file so far, and how many of them were stored already.
    private var tuneCount: Int = 0
    private var knownCount: Int = 0

    init(store: Store) { self.store = store }

    /// `book` is where the file will be looked for when it is added again or removed.
    mutating func add(_ file: FoundFile, book: FilePath) throws {
        batch.append((file, book))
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
            TunePortion(of: $0.file, book: $0.book)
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
        var outcomes: ArraySlice<TuneSaver.Outcome> = []
        for start in stride(from: 0, to: tunes.count, by: Self.tunesPerTransaction) {
            outcomes += try store.write { database in
                try tunes[start...].prefix(Self.tunesPerTransaction).map { try saver.save($0, in: database) }
            }
            store.yield()
            try Checkpoint.pass()
        }
        for portion in portions {
            count(outcomes.prefix(portion.tunes.count), of: portion)
            outcomes.removeFirst(portion.tunes.count)
        }
    }

    private mutating func count(_ outcomes: ArraySlice<TuneSaver.Outcome>, of portion: TunePortion) {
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

/// Stores tunes in the order of their books. A book that is added again mends the titles and lyrics that it gave.
private struct TuneSaver {
    enum Outcome {
        case added
        case mended
        case known
    }

    /// A book gives its tunes in the same order each time, but this many in a row may have left it, or now fail.
    private static let lookahead: Int = 16

    private var book: FilePath?
    /// Its tunes from before that have not been met again.
    private var waiting: ArraySlice<Tune.ID> = []

    mutating func save(_ new: NewTune, in database: Database) throws -> Outcome {
        if new.book != book { waiting = try database.tunes(inBook: new.book)[...] }
        book = new.book
        if let id = try database.tune(equalTo: new) {
            if try !database.books(holding: id).contains(new.book) {
                try database.add(id, to: new.book)
            } else if let index = waiting.firstIndex(of: id) {
                waiting = waiting[(index + 1)...]
            }
            return try mendLyrics(of: id, from: new, in: database) ? .mended : .known
        }
        guard
            let index = try waiting.prefix(Self.lookahead).firstIndex(where: { try database.notes(of: $0) == new.notes }
            )
        else {
            try database.insert(new)
            return .added
        }
        let earlier: Tune = try database.existingTune(waiting[index])
        waiting = waiting[(index + 1)...]
        if new.title.isMisread { return .known }
        let isTitleOfOtherBook: Bool = try !earlier.title.isMisread && database.books(holding: earlier.id).count > 1
        if isTitleOfOtherBook {
            try database.remove(earlier, from: new.book)
            try database.insert(new)
        } else {
            try database.retitle(earlier.id, as: new)
            _ = try mendLyrics(of: earlier.id, from: new, in: database)
        }
        return .mended
    }

    /// Returns whether they changed. Words that were misread replace none.
    private func mendLyrics(of id: Tune.ID, from new: NewTune, in database: Database) throws -> Bool {
        guard let lyrics = new.lyrics else { return false }
        let stored: Lyrics? = try database.lyrics(ofTune: id)
        guard stored != lyrics, stored == nil || !lyrics.text.isMisread else { return false }
        try database.setLyrics(lyrics, ofTune: id)
        return true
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

/// The next tunes of one file, ready to be stored, and what there is to say about them.
struct TunePortion: Sendable {
    /// The stored notes of a portion. Real books store under 8 bytes for each of their own, so a small one is read whole.
    private static let byteLimit: Int = 1 << 20
    private static let expansionLimit: Int = 8

    let path: FilePath
    private(set) var tunes: [NewTune] = []
    private(set) var report: TuneReport = TuneReport()
    private let book: FilePath
    private var stream: TuneStream?

    var isLast: Bool { stream == nil }

    /// The first portion.
    init(of file: FoundFile, book: FilePath) {
        path = file.path
        self.book = book
        do {
            stream = try file.tunes()
            read(upTo: min(Self.expansionLimit * (try file.content.get().count), Self.byteLimit))
        } catch {
            let passed = PassedOver(path: path, error: error)
            if file.isSkipped(for: error) { report.skipped = [passed] } else { report.failed = [passed] }
        }
    }

    /// Becomes the portion after this one.
    mutating func advance() {
        tunes = []
        report = TuneReport()
        read(upTo: Self.byteLimit)
    }

    private mutating func read(upTo limit: Int) {
        var size: Int = 0
        while let finding = stream?.next() {
            switch finding {
            case .tune(let score):
                let notes: [UInt8] = score.encodedLines
                tunes.append(
                    NewTune(
                        title: score.title, book: book, duration: score.duration, notes: notes,
                        lyrics: score.lyrics, index: Analysis(score)))
                // A row of few notes still takes room.
                size += max(notes.count, 256) + (score.lyrics?.text.utf8.count ?? 0)
                if size > limit { return }
            case .problem(let problem):
                let place: String = problem.line.map { "line \($0): " } ?? ""
                report.failed.append(PassedOver(path: path, reason: place + problem.reason))
            case .warning(let warning):
                let kind: TuneReport.Warning.Kind = warning == .misreadTitle ? .encoding : .damage
                report.warnings.append(TuneReport.Warning(path: path, kind: kind, reason: warning.description))
            }
        }
        stream = nil
    }
}
