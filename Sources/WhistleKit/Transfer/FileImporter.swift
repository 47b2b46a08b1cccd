import WhistleModel
import WhistleStore
import WhistleSystem

/// One file or exported record that has been read and checked, and waits for its transaction.
enum ImportStep: Sendable {
    typealias Commit = @Sendable (ExaminedAudio, Database) throws -> ImportOutcome

    case ready(ExaminedAudio, from: FilePath, Commit)
    case decided(ImportOutcome)

    /// What a file adds to a whistle that is stored already, if that one's audio was damaged.
    static let mending: String = "whole audio in place of the damaged"
}

/// Imports into a store's file. It reads on all cores, and commits in order: small recordings share a transaction, and
/// so the wait for the disk.
struct FileImporter: Importer, Sendable {
    /// How long transactions may follow each other before a pause lets other programs in.
    private static let longestTurn: Duration = .milliseconds(50)

    private let member: FileMember
    private let details: WhistleDetails
    private let stored: StoredHashes
    private var lastPause: ContinuousClock.Instant = .now
    /// A failure that every later step would meet too, each after its own wait.
    private var obstacle: WhistleError?

    init(member: FileMember, details: WhistleDetails) throws {
        try member.check(details)
        self.member = member
        self.details = details
        stored = try member.store.read { try $0.storedHashes() }
    }

    mutating func take(_ items: [ImportItem], report: (ImportOutcome) throws -> Void) throws {
        try Pipeline.run(items) { [self] item in
            do { return try prepare(item) } catch { return ImportStep.decided(item.outcome(of: error)) }
        } consume: { steps in
            try commit(steps, report: report)
        }
    }

    private var store: Store { member.store }

    /// The slow part of importing one thing, which may run on any thread.
    private func prepare(_ item: ImportItem) throws -> ImportStep {
        switch item {
        case .file(let found): try prepare(found.input(), from: found.path)
        case .exported(let whistle, let occurrence):
            try WhistleMerger(exported: whistle, occurrence: occurrence, member: member).prepare()
        case .decided(let outcome): .decided(outcome)
        }
    }

    private func prepare(_ input: AudioInput, from path: FilePath) throws -> ImportStep {
        let sha256: [UInt8] = try input.hash(using: member.file.audio)
        let isFamiliar: Bool = stored.mayContain(sha256)
        // Only this person's own whistles count, so that a skip says nothing about anyone's private ones.
        if isFamiliar, let known = try member.ownWhistles(sha256: sha256).whistles.first,
            try store.isWhole(member.audio(of: known.id).id)
        {
            return .decided(.known(known.id, at: path, additions: []))
        }
        let examined = try ExaminedAudio(input, sha256: sha256, using: member.file.audio)
        return .ready(isFamiliar ? try examined.compared(with: store) : examined, from: path) { examined, database in
            guard let known = try database.whistle(sha256: sha256, by: member.person) else {
                return .imported(try member.insert(examined, details, into: database), from: path)
            }
            return .known(known.id, at: path, additions: try examined.mend(in: database) ? [ImportStep.mending] : [])
        }
    }

    private mutating func commit(_ steps: [ImportStep], report: (ImportOutcome) throws -> Void) throws {
        var rest: ArraySlice<ImportStep> = steps[...]
        while !rest.isEmpty {
            var bytes: Int = 0
            let fitting: Int = rest.prefix { step in
                if case .ready(let examined, _, _) = step { bytes += examined.audio.size }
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
                    case .ready(let examined, _, let commit): try commit(examined, database)
                    case .decided(let outcome): outcome
                    }
                }
            }
        }
    }

    private mutating func commitAlone(_ step: ImportStep) -> ImportOutcome {
        switch step {
        case .decided(let outcome): return outcome
        case .ready(let examined, let path, let commit):
            do {
                return try attempt { try $0.storing(examined, commit) }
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
