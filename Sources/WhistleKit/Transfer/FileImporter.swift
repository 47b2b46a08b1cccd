import WhistleModel
import WhistleStore
import WhistleSystem

/// Imports into a store's file, reading on all cores.
package struct FileImporter: Importer, Sendable {
    /// How many jobs are made at a time, so that an export of any size takes little memory.
    private static let jobsPerRound: Int = 4_096

    private let member: FileMember
    private var details: WhistleDetails

    package init(member: FileMember, details: WhistleDetails) {
        self.member = member
        self.details = details
        self.details.batch = UID()
    }

    package func importFiles(_ paths: [FilePath], report: (ImportOutcome, Progress) throws -> Void) throws {
        try member.check(details)
        let walk = FolderWalk(importing: paths, store: store.path)
        let stored: StoredHashes = try store.read { try $0.storedHashes() }
        var committer = ImportCommitter(store: store)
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
            let merger = WhistleMerger(exported: whistle, occurrence: occurrence, member: member)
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
            let recording = try Recording(input, sha256: sha256, using: member.file.audio)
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
