import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

/// Brings audio files, folders and exports into a store.
package protocol Importer {
    /// Each outcome is reported once it is committed.
    ///
    /// - Throws: Only before anything is imported. Later failures are outcomes, and what was stored stays.
    func importFiles(_ paths: [FilePath], report: (ImportOutcome, Progress) throws -> Void) throws
}

extension FolderWalk {
    /// A walk whose bundles are exports.
    init(importing paths: [FilePath], store: FilePath?) {
        self.init(paths.map { $0.name == Manifest.fileName ? $0.parent : $0 }, store: store) {
            FileSystem.exists($0 / Manifest.fileName)
        }
    }

    /// What the walk itself has decided.
    var outcomes: [ImportOutcome] { failed.map(ImportOutcome.failed) + skipped.map(ImportOutcome.skipped) }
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

    /// A folder may hold anything, so what is no audio is a failure only if it was named.
    func outcome(of error: any Error) -> ImportOutcome {
        let isStray: Bool = !wasNamed && [.notAudio, .empty].contains(error as? AudioError)
        let file = PassedOver(path: path, error: error)
        return isStray ? .skipped(file) : .failed(file)
    }
}

/// One file or exported record that has been read and checked, and waits for its transaction.
enum ImportStep: Sendable {
    typealias Commit = @Sendable (Recording, Database) throws -> ImportOutcome

    case ready(Recording, from: FilePath, Commit)
    case decided(ImportOutcome)

    /// What a file adds to a whistle that is stored already, if that one's audio was damaged.
    static let mending: String = "whole audio in place of the damaged"
}

/// The slow part of importing one thing, which may run on any thread.
struct ImportJob: Sendable {
    let path: FilePath
    let prepare: @Sendable () throws -> ImportStep

    var step: ImportStep {
        do { return try prepare() } catch { return .decided(.failed(PassedOver(path: path, error: error))) }
    }
}

extension ImportJob {
    init(decided outcome: ImportOutcome) { self.init(path: "") { .decided(outcome) } }
}
