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

/// A whistle that has just been stored.
public struct Recorded: Equatable, Sendable, Codable {
    /// The new whistle.
    public let whistle: Whistle
    /// What is wrong with its file, such as that some audio may be missing. All of the file's bytes are kept.
    public let warnings: [String]

    package init(whistle: Whistle, warnings: [String]) {
        self.whistle = whistle
        self.warnings = warnings
    }

    /// Reads a whistle's shape with one more key, `warnings`.
    public init(from decoder: any Decoder) throws {
        whistle = try Whistle(from: decoder)
        warnings = try decoder.member("warnings")
    }

    /// Writes the whistle's shape with one more key, `warnings`.
    public func encode(to encoder: any Encoder) throws {
        try whistle.adding(["warnings": warnings]).encode(to: encoder)
    }
}

/// A whistle with what belongs to it, but for its sound.
package struct WhistleDetail: Sendable, Codable {
    package let whistle: Whistle
    /// The guesses and the remarks, oldest first.
    package let conversation: [Suggestion]
    /// Peak levels from start to end, 0 to 255.
    package let waveform: [UInt8]
    /// That of its original.
    package let ending: FileEnding
    /// The folders that its file was imported from.
    package let folder: String?

    /// For a clip, the uids of other people's whistles that it is hidden and deleted with.
    package var originals: [String] = []

    package var suggestions: [Suggestion] { conversation.filter { !$0.isRemark } }
    package var remarks: [Suggestion] { conversation.filter(\.isRemark) }

    package init(whistle: Whistle, conversation: [Suggestion], waveform: [UInt8], ending: FileEnding, folder: String?) {
        self.whistle = whistle
        self.conversation = conversation
        self.waveform = waveform
        self.ending = ending
        self.folder = folder
    }

    package init(from decoder: any Decoder) throws {
        whistle = try Whistle(from: decoder)
        conversation = try ["suggestions", "remarks"].flatMap { try decoder.member($0) as [Suggestion] }
            .sorted { ($0.created, $0.id) < ($1.created, $1.id) }
        waveform = try decoder.member("waveform")
        ending = try decoder.member("ending")
        folder = try decoder.member(ifPresent: "folder")
        originals = try decoder.member(ifPresent: "originals") ?? []
    }

    package func encode(to encoder: any Encoder) throws {
        try whistle.adding([
            "suggestions": suggestions, "remarks": remarks, "waveform": waveform, "ending": ending, "folder": folder,
            "originals": originals,
        ]).encode(to: encoder)
    }
}

/// An error in JSON: `{"error": {"code": …, "message": …}}`.
package struct Failure: Sendable, Codable {
    private struct Cause: Codable {
        let code: String
        let message: String
        let remedy: String?
        let remedyKind: String?

        /// A remedy is written only where there is one.
        func encode(to encoder: any Encoder) throws {
            let all: [String: String?] = ["code": code, "message": message, "remedy": remedy, "remedyKind": remedyKind]
            try all.compactMapValues { $0 }.encode(to: encoder)
        }
    }

    private let error: Cause

    package init(_ error: WhistleError) {
        self.error = Cause(
            code: error.code.rawValue, message: error.message, remedy: error.remedy,
            remedyKind: error.remedyKind?.rawValue)
    }

    package var cause: WhistleError {
        let code = WhistleError.Code(rawValue: error.code)
        // The command line's way to override ownership is for a file alone.
        let kind: Remedy? = error.remedyKind.flatMap(Remedy.init).flatMap { $0 == .overrideOwnership ? nil : $0 }
        return kind.map { WhistleError(code, error.message, remedy: $0) }
            ?? WhistleError(code, error.message, remedy: error.remedy)
    }
}
