import WhistleAudio
import WhistleSystem

/// Why something could not be done, and what to do about it.
public struct WhistleError: Error, Equatable, Sendable, CustomStringConvertible {
    /// A kind of failure. Later releases may add kinds.
    public struct Code: Hashable, Sendable {
        /// The word that stands for this kind in JSON.
        public let rawValue: String

        package init(rawValue: String) { self.rawValue = rawValue }

        /// The request is wrong whatever the store holds.
        public static let usage: Code = Code(rawValue: "usage")
        /// There is no such record, or it is someone else's private one.
        public static let notFound: Code = Code(rawValue: "not_found")
        /// The store has no such genre.
        public static let unknownGenre: Code = Code(rawValue: "unknown_genre")
        /// Only the record's author may do this.
        public static let forbidden: Code = Code(rawValue: "forbidden")
        /// Someone changed the record first, or the name is taken.
        public static let conflict: Code = Code(rawValue: "conflict")
        /// A file is past a limit of size or length.
        public static let tooLarge: Code = Code(rawValue: "too_large")
        /// A file is empty, damaged or of the wrong kind.
        public static let badFile: Code = Code(rawValue: "bad_file")
        /// Another program kept the store locked.
        public static let storeBusy: Code = Code(rawValue: "store_busy")
        /// A program that this needs, such as ffmpeg, is missing or does not work.
        public static let missingTool: Code = Code(rawValue: "missing_tool")
        /// The file is not a whistle store.
        public static let storeForeign: Code = Code(rawValue: "store_foreign")
        /// The store is from a later release.
        public static let storeTooNew: Code = Code(rawValue: "store_too_new")
        /// The store, or a recording in it, is damaged.
        public static let storeDamaged: Code = Code(rawValue: "store_damaged")
        /// The store or its folder cannot be written.
        public static let readOnly: Code = Code(rawValue: "read_only")
        /// There is no room to write.
        public static let diskFull: Code = Code(rawValue: "disk_full")
        /// The system refused, as for a file that is missing.
        public static let system: Code = Code(rawValue: "system")

        /// The server cannot be reached, or the connection to it broke.
        public static let unreachable: Code = Code(rawValue: "unreachable")
        /// The server wants an invitation that has not been revoked.
        public static let unauthorized: Code = Code(rawValue: "unauthorized")
        /// The address is not that of a whistle server of this release or a later one.
        public static let badServer: Code = Code(rawValue: "bad_server")

        package static let needsFile: Code = Code(rawValue: "needs_file")
        package static let noMelody: Code = Code(rawValue: "no_melody")
        package static let emptyLibrary: Code = Code(rawValue: "empty_library")
        package static let cancelled: Code = Code(rawValue: "cancelled")
    }

    /// The kind of failure.
    public let code: Code
    /// The cause, as a phrase for people. It may quote users' text, unescaped.
    public let message: String
    /// What to do about it, if there is something to do.
    public let remedy: String?
    /// Which remedy that is, where a front may have better words for it.
    package private(set) var remedyKind: Remedy?

    package init(_ code: Code, _ message: String, remedy: String? = nil) {
        self.code = code
        self.message = message
        self.remedy = remedy
    }

    package init(_ code: Code, _ message: String, remedy: Remedy) {
        self.init(code, message, remedy: remedy.plainWords)
        remedyKind = remedy
    }

    /// The same failure and remedy, with the cause in other words.
    package func saying(_ message: String) -> WhistleError {
        remedyKind.map { WhistleError(code, message, remedy: $0) } ?? WhistleError(code, message, remedy: remedy)
    }

    /// The same failure, with what was probably meant in place of its remedy, if anything was.
    package func suggesting(_ meant: String?) -> WhistleError {
        meant.map { WhistleError(code, message, remedy: "Did you mean \($0)?") } ?? self
    }

    /// The cause, then the remedy.
    public var description: String { remedy.map { "\(message). \($0)" } ?? message }

    package static func usage(_ message: String, remedy: String? = nil) -> WhistleError {
        WhistleError(.usage, message, remedy: remedy)
    }
}

extension WhistleError {
    /// Any failure from below, as a person should hear of it.
    package init(_ error: any Error) {
        switch error {
        case let error as WhistleError: self = error
        case let error as AudioError: self.init(audio: error)
        case let error as SystemError where error.isOutOfSpace:
            self.init(.diskFull, error.description, remedy: "Free some space and try again.")
        default: self.init(.system, String(describing: error))
        }
    }

    private init(audio error: AudioError) {
        switch error {
        case .tooLong: self = Limits.recordingTooLong
        case .tooManySamples: self.init(.tooLarge, error.description)
        case .empty, .notAudio, .damaged, .partOutOfRange: self.init(.badFile, error.description)
        case .needsFFmpeg: self.init(.missingTool, error.description)
        case .noMicrophone:
            self.init(.missingTool, error.description, remedy: .recordFromFile)
        case .noPlayer:
            self.init(.missingTool, error.description, remedy: .exportInsteadOfPlaying)
        case .helperStalled, .cannotEncode: self.init(.system, error.description)
        }
    }

    /// Runs `body`, and turns whatever it throws into a `WhistleError`.
    package static func wrapping<Result>(_ body: () throws -> Result) throws(WhistleError) -> Result {
        do { return try body() } catch { throw WhistleError(error) }
    }

    /// Runs `body`, and says what an audio error of it was about: `cannot read memo.m4a: it is not audio`.
    package static func about<Result>(_ action: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result
    {
        do {
            return try body()
        } catch let error as AudioError {
            let cause = WhistleError(audio: error)
            throw cause.saying("cannot \(action()): \(cause.message)")
        }
    }
}
