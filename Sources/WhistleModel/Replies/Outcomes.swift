import WhistleCore
import WhistleSystem

/// A file that was not taken, and why.
package struct PassedOver: Equatable, Sendable, Codable {
    package let path: FilePath
    package let reason: String

    package init(path: FilePath, reason: String) {
        self.path = path
        self.reason = reason
    }

    package init(path: FilePath, error: any Error) {
        self.init(path: path, reason: (error as? SystemError)?.cause ?? WhistleError(error).message)
    }
}

/// A whistle that a job over many had to leave out, and why.
package struct FailedWhistle: Equatable, Sendable, Codable {
    package let id: Whistle.ID
    package let reason: String

    package init(_ id: Whistle.ID, _ error: any Error) {
        self.id = id
        reason = WhistleError(error).message
    }
}

/// What became of one file of an import.
package enum ImportOutcome: Sendable {
    case imported(Recorded, from: FilePath)
    case skipped(PassedOver)
    case failed(PassedOver)

    /// The skip of a file that is whistle `id` already, with what it added to that.
    package static func known(_ id: Whistle.ID, at path: FilePath, additions: [String]) -> ImportOutcome {
        let added: String = additions.isEmpty ? "" : "; added \(additions.listed())"
        return .skipped(PassedOver(path: path, reason: "already stored as whistle \(id)\(added)"))
    }
}

/// How far a long job has come.
package struct Progress: Sendable {
    package let done: Int
    package let total: Int

    package init(done: Int, total: Int) {
        self.done = done
        self.total = total
    }
}
