import WhistleAudio
import WhistleSystem

extension Whistler {
    /// Imports audio files, folders and exports, reading on all cores. Each outcome is reported once it is committed.
    ///
    /// - Throws: Only before anything is imported. Later failures are outcomes, and what was stored stays.
    package func importFiles(
        _ paths: [FilePath], _ details: WhistleDetails, report: (ImportOutcome, Progress) throws -> Void
    ) throws {
        try check(details)
        let roots: [FilePath] = paths.map { $0.name == Manifest.fileName ? $0.parent : $0 }
        let walk: FolderWalk = FolderWalk(roots, store: store.path) { FileSystem.exists($0 / Manifest.fileName) }
        let decided: [ImportOutcome] = walk.failed.map(ImportOutcome.failed) + walk.skipped.map(ImportOutcome.skipped)
        let stored: StoredHashes = try store.read { try $0.storedHashes() }
        let jobs: [ImportJob] =
            decided.map(ImportJob.init) + walk.bundles.flatMap { jobsForExport(in: $0, details) }
            + walk.files.map { found in ImportJob(path: found.path) { try prepare(found, details, among: stored) } }
        var importer: Importer = Importer(whistler: self)
        var done: Int = 0
        try Pipeline.run(jobs, transform: \.step) { steps in
            try importer.commit(steps) { outcome in
                done += 1
                try report(outcome, Progress(done: done, total: jobs.count))
            }
        }
        if !walk.bundles.isEmpty { try? learnSolvedWhistles() }
    }

    private func prepare(_ found: FolderWalk.Found, _ details: WhistleDetails, among stored: StoredHashes) throws
        -> ImportStep
    {
        let path: FilePath = found.path
        do {
            let input: AudioInput = try AudioInput(path: path)
            let sha256: [UInt8] = try input.hash(using: audio)
            let isFamiliar: Bool = stored.mayContain(sha256)
            // Only this person's own whistles count, so that a skip says nothing about anyone's private ones.
            if isFamiliar, let known = try store.read({ try $0.whistle(sha256: sha256, by: person) }),
                try store.isWhole(known.audioID)
            {
                return .decided(.known(known.id, at: path, additions: []))
            }
            let recording: Recording = try Recording(input, sha256: sha256, using: audio)
            return .ready(isFamiliar ? try compared(recording) : recording, from: path) { recording, database in
                guard let known = try database.whistle(sha256: sha256, by: person) else {
                    return .imported(try insert(recording, details, into: database), from: path)
                }
                return .known(
                    known.id, at: path, additions: try recording.mend(in: database) ? [ImportOutcome.mending] : [])
            }
        } catch let error as AudioError where !found.wasNamed && (error == .notAudio || error == .empty) {
            return .decided(.skipped(PassedOver(path: path, error: error)))
        }
    }
}
