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

// The refusals of what is past a limit.
extension Limits {
    package static func tooMuchText(for noun: String, limit: Int) -> WhistleError {
        .usage("too much text for the \(noun): the limit is \(limit.grouped) characters")
    }

    package static let recordingTooLarge: WhistleError = WhistleError(
        .tooLarge, "the recording is past the limit of \(recordingBytes >> 20) MB",
        remedy: "Cut out the part with the tune, or compress it.")

    package static let songTooLong: WhistleError = WhistleError(
        .tooLarge, "it is past the limit of \(Int(songSeconds) / 3600) hours for a song")

    package static let recordingTooLong: WhistleError = WhistleError(
        .tooLarge, "the recording is past the limit of \(Int(recordingSeconds) / 3600) hours",
        remedy: "Cut out the part with the tune.")
}

/// A way out of a failure that each front words for itself: the command line names a command or a flag.
package enum Remedy: String, Sendable {
    case listWhistles, listSuggestions, listTunes, listGenres, listPeople, listInvitations
    case chooseAChange, chooseAPart, chooseAFormat, chooseAStore, chooseAnAddress
    case recordFromFile, exportInsteadOfPlaying, importFolder
    case singLonger, fillLibrary, listSongs, updateSongs
    case makePublic
    case overrideOwnership, replaceFile, inviteExisting
    case checkStore, rescueStore
    case logIn, useStoreFile

    /// The remedy for anyone who is not at the command line.
    package var plainWords: String {
        switch self {
        case .listWhistles: "The list of whistles has their ids."
        case .listSuggestions: "A whistle's suggestions have their ids."
        case .listTunes: "The list of tunes has their ids."
        case .listGenres: "Choose one that the store has, or add it first."
        case .listPeople: "The list of people has their names."
        case .listInvitations: "The list of invitations says who has."
        case .chooseAChange: "Give a genre, comments, a date or the privacy."
        case .chooseAPart: "Choose a part of it."
        case .chooseAFormat: "End the name in the format's usual ending."
        case .chooseAStore: "Name another file as the store."
        case .chooseAnAddress: "Choose another address."
        case .recordFromFile: "A recording can also come from a file."
        case .exportInsteadOfPlaying: "The sound can also be written to a file."
        case .importFolder: "Name one of the files in it."
        case .singLonger: "Whistle or hum for five seconds or more."
        case .fillLibrary: "The store's owner can add music and tunes."
        case .listSongs: "A match has the id of its song."
        case .updateSongs: "Plug in its drive, or update the songs if it has moved."
        case .makePublic: "Make it public first."
        case .overrideOwnership: "Ask its author."
        case .replaceFile: "Choose another name."
        case .inviteExisting: "Choose another name."
        case .checkStore: "A check of the store lists what is damaged; a backup may hold it whole."
        case .rescueStore: "An export saves what can be read; a backup may hold the rest."
        case .logIn: "Log in with an invitation link from the server's owner."
        case .useStoreFile: "Do it on the server's machine, on the store's file."
        }
    }
}
