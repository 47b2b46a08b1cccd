import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// What became of the tunes that were to be added.
package struct TuneReport: Sendable, Encodable {
    package var added: Int = 0
    package var skipped: [PassedOver] = []
    package var failed: [PassedOver] = []
}

/// One file's tunes, ready to be stored.
private struct ReadBook: Sendable {
    let path: FilePath
    var tunes: [NewTune] = []
    var skipped: [PassedOver] = []
    var failed: [PassedOver] = []
}

extension ReadBook {
    init(_ book: Tunebook, at path: FilePath, source: String?) {
        self.init(path: path)
        tunes = book.scores.map { score in
            NewTune(
                title: score.title, source: source, duration: score.duration, notes: score.encodedLines,
                index: Analysis(score))
        }
        failed = book.problems.map { problem in
            PassedOver(path: path, reason: (problem.line.map { "line \($0): " } ?? "") + problem.reason)
        }
    }

    init(_ found: FolderWalk.Found) {
        do {
            let file: File = try File(reading: found.path)
            // The reader refuses a file by its size, and one byte too many is enough for that.
            var bytes: [UInt8] = []
            while bytes.count <= Tunebook.byteLimit, case let block = try file.read(upTo: 1 << 16), !block.isEmpty {
                bytes += block
            }
            self.init(
                try Tunebook(bytes: bytes, name: found.path.stem), at: found.path, source: found.path.name.description)
        } catch let error as NotationError where !found.wasNamed && error == .notNotation {
            self.init(path: found.path, skipped: [PassedOver(path: found.path, error: error)])
        } catch {
            self.init(path: found.path, failed: [PassedOver(path: found.path, error: error)])
        }
    }
}

/// The written tunes of a store, as its owner adds and removes them.
package struct TuneLibrary: Sendable {
    /// Keeps one transaction to a few tens of milliseconds.
    private static let tunesPerTransaction: Int = 2_000

    let store: Store

    /// Adds the tunes in MIDI and ABC files and folders, and the built-in book if asked. A bad tune costs only itself.
    package func add(from paths: [FilePath], starter: Bool, progress: (Progress) -> Void) throws -> TuneReport {
        _ = try store.read { try $0.tuneCount() }
        let walk: FolderWalk = FolderWalk(paths, store: store.path)
        var report: TuneReport = TuneReport(skipped: walk.skipped, failed: walk.failed)
        if starter { try add([ReadBook(.starter, at: "the starter book", source: nil)], to: &report) }
        var done: Int = 0
        try Pipeline.run(walk.files, window: 256) {
            ReadBook($0)
        } consume: { books in
            try add(books, to: &report)
            done += books.count
            progress(Progress(done: done, total: walk.files.count))
        }
        return report
    }

    /// Removes all of the tunes or none.
    package func remove(_ ids: [Tune.ID]) throws -> [Tune] {
        try store.write { database in
            let tunes: [Tune] = try ids.withoutRepeats.map(database.existingTune)
            for tune in tunes { try database.delete(tune) }
            return tunes
        }
    }

    private func add(_ books: [ReadBook], to report: inout TuneReport) throws {
        let tunes: [NewTune] = books.flatMap(\.tunes)
        var areNew: ArraySlice<Bool> = []
        for start in stride(from: 0, to: tunes.count, by: Self.tunesPerTransaction) {
            areNew += try store.write { try tunes[start...].prefix(Self.tunesPerTransaction).map($0.insert) }
            store.yield()
        }
        for book in books {
            let known: Int = areNew.prefix(book.tunes.count).count { !$0 }
            areNew.removeFirst(book.tunes.count)
            report.added += book.tunes.count - known
            report.skipped += book.skipped
            report.failed += book.failed
            guard known > 0 else { continue }
            let reason: String = book.tunes.count == 1 ? "already stored" : "\(known.counting("tune")) already stored"
            report.skipped.append(PassedOver(path: book.path, reason: reason))
        }
    }
}
