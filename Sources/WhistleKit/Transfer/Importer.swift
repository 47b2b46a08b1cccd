import WhistleAudio
import WhistleModel
import WhistleSystem

/// One thing to import.
enum ImportItem: Sendable {
    case file(FolderWalk.Found)
    /// `occurrence` is how many whistles with the same uid came before it in its export.
    case exported(RestoredWhistle, occurrence: Int)
    /// Something that cannot be read, or is not to be.
    case decided(ImportOutcome)

    func outcome(of error: any Error) -> ImportOutcome {
        switch self {
        case .file(let found):
            // A folder may hold anything, so what is no audio is a failure only if it was named.
            let isStray: Bool = !found.wasNamed && [.notAudio, .empty].contains(error as? AudioError)
            let file = PassedOver(path: found.path, error: error)
            return isStray ? .skipped(file) : .failed(file)
        case .exported(let whistle, _): return .failed(PassedOver(path: whistle.path, error: error))
        case .decided(let outcome): return outcome
        }
    }
}

/// Brings things into a store's file, or to a server.
protocol Importer {
    /// Reports the outcome of each, in order, once it is committed.
    mutating func take(_ items: [ImportItem], report: (ImportOutcome) throws -> Void) throws
}

extension Member {
    /// How many items are made at a time, so that an export of any size takes little memory.
    private static var itemsPerRound: Int { 4_096 }

    /// Imports audio files, folders and exports. `sending` is told how many bytes of a large file have gone to a server.
    ///
    /// - Throws: Only before anything is imported. Later failures are outcomes, and what was stored stays.
    package func importFiles(
        _ paths: [FilePath], _ given: WhistleDetails, using audio: AudioTools, sending: @escaping (Progress) -> Void,
        report: (ImportOutcome, Progress) throws -> Void
    ) throws {
        var details: WhistleDetails = given
        details.batch = UID()
        let local: FileMember? = self as? FileMember
        var importer: any Importer =
            try local.map { try FileImporter(member: $0, details: details) }
            ?? RemoteImporter(member: self, details: details, audio: audio, sending: sending)
        let walk = FolderWalk(paths.map { $0.name == Manifest.fileName ? $0.parent : $0 }, store: local?.file.path) {
            FileSystem.exists($0 / Manifest.fileName)
        }
        var done: Int = 0
        var total: Int = walk.failed.count + walk.skipped.count + walk.files.count
        func store(_ items: [ImportItem]) throws {
            try importer.take(items) { outcome in
                done += 1
                try report(outcome, Progress(done: done, total: max(done, total)))
            }
        }

        try store(walk.failed.map { .decided(.failed($0)) } + walk.skipped.map { .decided(.skipped($0)) })
        for folder in walk.bundles {
            var reader: ExportReader
            do {
                reader = try ExportReader(folder, for: self, details)
            } catch {
                try store([.decided(.failed(PassedOver(path: folder / Manifest.fileName, error: error)))])
                continue
            }
            total += reader.whistleCount
            while case let items = (0..<Self.itemsPerRound).compactMap({ _ in reader.next() }), !items.isEmpty {
                try store(items)
            }
        }
        try store(walk.files.map(ImportItem.file))
        if let local, !walk.bundles.isEmpty { try? local.file.melodies.learnSolvedWhistles(seenBy: local.person) }
    }
}

extension FolderWalk.Found {
    /// The file, with its folders from the one that was named down. Those above say nothing about a memo, and may say
    /// something about its owner.
    func input() throws -> AudioInput {
        var input = try AudioInput(path: path)
        let top: FilePath? = wasNamed && path == path.name ? nil : (wasNamed ? path.parent : root).resolved?.name
        let below: [ArraySlice<UInt8>] = path.bytes.dropFirst(root.bytes.count).split(separator: UInt8(ascii: "/"))
        input.folder = top.map { top in below.dropLast().reduce(top) { $0 / FilePath(bytes: $1) }.description }
        return input
    }
}
