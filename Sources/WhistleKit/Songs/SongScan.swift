import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

// Each song is committed soon after it is learnt, and no lock is held in between. So a run that is stopped loses
// only the songs that were under way, and others can write meanwhile.
extension SongLibrary {
    /// Learns the music in files and folders, and remembers the folders. A bad file costs only itself.
    package func add(from paths: [FilePath], progress: (Progress) -> Void) throws -> SongReport {
        let roots: [FilePath] = paths.map(\.canonical).withoutRepeats
        let known: [FilePath] = try store.read { try $0.songFolders() }
        let folders: [FilePath] = roots.filter { FileSystem.isFolder($0) && !known.contains($0) }
        if !folders.isEmpty { try store.write { for folder in folders { try $0.addSongFolder(folder) } } }
        var report: SongReport = try learn(FolderWalk(roots, store: store.path), takesRemoved: true, progress: progress)
        report.skipped += report.known
        return report
    }

    /// Goes over the folders and the single files that were added.
    package func update(progress: (Progress) -> Void) throws -> SongReport {
        let folders: [FilePath] = try store.read { try $0.songFolders() }
        let singles: [FilePath] = try store.read { try $0.songFiles() }.map(\.song.path).filter {
            !folders.contains(where: $0.isInside)
        }
        let walk = FolderWalk((folders + singles).filter(FileSystem.exists), store: store.path)
        var report: SongReport = try learn(walk, takesRemoved: false, progress: progress)
        report.missing = try store.read { try $0.songFiles() }.filter { !FileSystem.exists($0.song.path) }.map {
            PassedOver(path: $0.song.path, reason: "the file of song \($0.song.id) is not there")
        }
        return report
    }

    /// Learns these files, whatever is known of them.
    func learn(
        _ files: [FolderWalk.Found], recognizing known: [SongFile], into report: inout SongReport,
        progress: (Progress) -> Void
    ) throws {
        let learner = SongLearner(audio: file.audio, recognizing: known)
        var done: Int = 0
        progress(Progress(done: done, total: files.count))
        try Pipeline.run(files, window: 4 * Threads.coreCount) {
            ($0.path, learner.examine($0))
        } consume: { batch in
            report = try store.write { [report] database in
                try batch.reduce(into: report) { try commit($1.1, at: $1.0, to: database, report: &$0) }
            }
            done += batch.count
            progress(Progress(done: done, total: files.count))
        }
    }

    /// Learns the files of a walk that are new or have changed. The others are not opened.
    private func learn(_ walk: FolderWalk, takesRemoved: Bool, progress: (Progress) -> Void) throws -> SongReport {
        let known: [SongFile] = try store.read { try $0.songFiles() }.filter { $0.method == SongMethod.hearing }
        let songs: [FilePath: SongFile] = Dictionary(known.map { ($0.song.path, $0) }) { first, _ in first }
        let omitted: [FilePath: OmittedFile] = try store.read { try $0.omittedFiles() }
        var report = SongReport(skipped: walk.skipped, failed: walk.failed)
        var seen: Set<FilePath> = []
        var fresh: [FolderWalk.Found] = []
        for found in walk.files where seen.insert(found.path).inserted {
            let stamp: FileStamp? = (try? FileSystem.status(of: found.path)).map(FileStamp.init)
            if let file = songs[found.path], file.stamp == stamp {
                report.known.append(PassedOver(path: found.path, reason: "already learnt as song \(file.song.id)"))
                continue
            }
            switch omitted[found.path].flatMap({ $0.stamp == stamp && !found.wasNamed ? $0.cause : nil }) {
            case .notMusic: break
            case .bad(let reason): report.failed.append(PassedOver(path: found.path, reason: reason))
            case .removed where !takesRemoved: break
            case .removed, nil: fresh.append(found)
            }
        }
        try learn(fresh, recognizing: known, into: &report, progress: progress)
        return report
    }

    private func commit(
        _ outcome: SongLearner.Outcome, at path: FilePath, to database: Database, report: inout SongReport
    ) throws {
        switch outcome {
        case .learnt(let song, let stamp, let warning):
            if try database.store(song, at: path, stamp: stamp) { report.added += 1 } else { report.updated += 1 }
            if let warning { report.warnings.append(PassedOver(path: path, reason: warning)) }
        case .recognized(let song, let stamp):
            let names = SongNames(title: song.title, artist: song.artist, album: song.album)
            try database.follow(song.id, to: path, stamp: stamp, names: names.afterMove(from: song.path, to: path))
            report.updated += 1
            if song.path != path { report.moved += 1 }
        case .omitted(let file):
            try database.omit(file, at: path)
            if case .bad(let reason) = file.cause { report.failed.append(PassedOver(path: path, reason: reason)) }
        case .failed(let reason):
            report.failed.append(PassedOver(path: path, reason: reason))
        }
    }
}

/// What became of the files that were to be learnt.
package struct SongReport: Sendable, Encodable {
    package var added: Int = 0
    /// The songs that were learnt again, or followed to another place.
    package var updated: Int = 0
    package var skipped: [PassedOver] = []
    package var failed: [PassedOver] = []

    /// Those of `updated` that were followed.
    package var moved: Int = 0
    /// The songs that were up to date.
    package var known: [PassedOver] = []
    /// The songs whose files are gone. They are kept, since a drive may only be unplugged.
    package var missing: [PassedOver] = []
    /// The files that were learnt, though some of their sound may be lost.
    package var warnings: [PassedOver] = []

    private enum CodingKeys: CodingKey { case added, updated, skipped, failed }
}
