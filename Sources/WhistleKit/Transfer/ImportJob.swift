import WhistleModel
import WhistleStore
import WhistleSystem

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
