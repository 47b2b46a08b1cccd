import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

/// Imports into a store's file, reading on all cores.
package struct FileImporter: Importer, Sendable {
    /// How many jobs are made at a time, so that an export of any size takes little memory.
    private static let jobsPerRound: Int = 4_096

    private let member: FileMember
    private let details: WhistleDetails

    package init(member: FileMember, details: WhistleDetails) {
        self.member = member
        self.details = details
    }

    package func importFiles(_ paths: [FilePath], report: (ImportOutcome, Progress) throws -> Void) throws {
        try member.check(details)
        let walk: FolderWalk = FolderWalk(importing: paths, store: store.path)
        let stored: StoredHashes = try store.read { try $0.storedHashes() }
        var committer: ImportCommitter = ImportCommitter(store: store)
        var done: Int = 0
        var total: Int = walk.outcomes.count + walk.files.count
        func run(_ jobs: [ImportJob]) throws {
            try Pipeline.run(jobs, transform: \.step) { steps in
                try committer.commit(steps) { outcome in
                    done += 1
                    try report(outcome, Progress(done: done, total: max(done, total)))
                }
            }
        }

        try run(walk.outcomes.map(ImportJob.init))
        for folder in walk.bundles {
            var reader: ExportReader
            do {
                reader = try ExportReader(folder, for: member, details)
            } catch {
                try run([ImportJob(decided: .failed(PassedOver(path: folder / Manifest.fileName, error: error)))])
                continue
            }
            total += reader.whistleCount
            var jobs: [ImportJob] = []
            while let entry = reader.next() {
                jobs.append(job(for: entry))
                guard jobs.count == Self.jobsPerRound else { continue }
                try run(jobs)
                jobs = []
            }
            try run(jobs)
        }
        try run(walk.files.map { found in ImportJob(path: found.path) { prepare(found, among: stored) } })
        if !walk.bundles.isEmpty { try? member.file.melodies.learnSolvedWhistles(seenBy: member.person) }
    }

    private var store: Store { member.store }

    private func job(for entry: ExportReader.Entry) -> ImportJob {
        switch entry {
        case .decided(let outcome): return ImportJob(decided: outcome)
        case .whistle(let whistle, let occurrence):
            let merger: WhistleMerger = WhistleMerger(exported: whistle, occurrence: occurrence, member: member)
            return ImportJob(path: whistle.path, prepare: merger.prepare)
        }
    }

    private func prepare(_ found: FolderWalk.Found, among stored: StoredHashes) -> ImportStep {
        let path: FilePath = found.path
        do {
            let input: AudioInput = try found.input()
            let sha256: [UInt8] = try input.hash(using: member.file.audio)
            let isFamiliar: Bool = stored.mayContain(sha256)
            // Only this person's own whistles count, so that a skip says nothing about anyone's private ones.
            if isFamiliar, let known = try member.ownWhistles(sha256: sha256).whistles.first,
                try store.isWhole(member.audio(of: known.id).id)
            {
                return .decided(.known(known.id, at: path, additions: []))
            }
            let recording: Recording = try Recording(input, sha256: sha256, using: member.file.audio)
            return .ready(isFamiliar ? try recording.compared(with: store) : recording, from: path) {
                recording, database in
                guard let known = try database.whistle(sha256: sha256, by: member.person) else {
                    return .imported(try member.insert(recording, details, into: database), from: path)
                }
                return .known(
                    known.id, at: path, additions: try recording.mend(in: database) ? [ImportStep.mending] : [])
            }
        } catch {
            return .decided(found.outcome(of: error))
        }
    }
}
