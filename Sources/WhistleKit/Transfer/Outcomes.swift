import WhistleSystem

/// A file that was not taken, and why.
package struct PassedOver: Equatable, Sendable, JSONRepresentable {
    package let path: FilePath
    package let reason: String

    package var json: JSON { .object(["path": path, "reason": reason]) }
}

extension PassedOver {
    init(path: FilePath, error: any Error) {
        self.init(path: path, reason: (error as? SystemError)?.cause ?? WhistleError(error).message)
    }
}

/// A whistle that a job over many had to leave out, and why.
package struct FailedWhistle: Equatable, Sendable, JSONRepresentable {
    package let id: Whistle.ID
    package let reason: String

    init(_ id: Whistle.ID, _ error: any Error) { (self.id, reason) = (id, WhistleError(error).message) }

    package var json: JSON { .object(["id": id, "reason": reason]) }
}

/// What became of one file of an import.
package enum ImportOutcome: Sendable {
    case imported(Recorded, from: FilePath)
    case skipped(PassedOver)
    case failed(PassedOver)

    static let mending: String = "whole audio in place of the damaged"

    /// The skip of a file that is whistle `id` already, with what it added to that.
    static func known(_ id: Whistle.ID, at path: FilePath, additions: [String]) -> ImportOutcome {
        let added: String = additions.isEmpty ? "" : "; added \(additions.listed())"
        return .skipped(PassedOver(path: path, reason: "already stored as whistle \(id)\(added)"))
    }
}

/// How far a long job has come.
package struct Progress: Sendable {
    package let done: Int
    package let total: Int
}
