import WhistleAudio
import WhistleSystem

/// What a person says about a new whistle.
package struct WhistleDetails: Sendable {
    /// Nil is the genre Unknown.
    package var genre: GenreName?
    package var comments: Comments?
    package var isPrivate: Bool

    package init(genre: GenreName?, comments: Comments?, isPrivate: Bool) {
        (self.genre, self.comments, self.isPrivate) = (genre, comments, isPrivate)
    }
}

/// A whistle that has just been stored.
public struct Recorded: Equatable, Sendable {
    /// The new whistle.
    public let whistle: Whistle
    /// What is wrong with its file, such as that some audio may be missing. All of the file's bytes are kept.
    public let warnings: [String]
}

extension Whistler {
    /// Stores `input` as a new whistle, and tells the followers of its genre.
    package func record(_ input: AudioInput, _ details: WhistleDetails) throws -> Recorded {
        try save(examine(input), details)
    }

    /// The slow half of `record`: decodes `input`, and does not touch the store.
    package func examine(_ input: AudioInput) throws -> Recording {
        try WhistleError.about("read \(input.name)") {
            try Recording(input, sha256: input.hash(using: audio), using: audio)
        }
    }

    /// The other half of `record`. The whistle appears only once its audio is whole.
    package func save(_ recording: Recording, _ details: WhistleDetails) throws -> Recorded {
        try check(details)
        return try storing(compared(recording)) { recording, database in try insert(recording, details, into: database)
        }
    }

    /// The recording, knowing whether the store has a damaged copy of it.
    func compared(_ recording: Recording) throws -> Recording {
        var recording: Recording = recording
        try store.compare(&recording.audio)
        return recording
    }

    /// Refuses an unknown genre, or a file that is not a usable store, before anyone makes a take for nothing.
    ///
    /// A store that is merely locked or out of reach passes: the tune may not wait, and the take can be kept in a file.
    package func checkBeforeRecording(_ details: WhistleDetails) throws {
        let hasty: Store = Store(path: store.path, patience: .milliseconds(300))
        do {
            try Whistler(person: person, store: hasty, environment: environment).check(details)
        } catch let error as WhistleError where [.unknownGenre, .storeForeign, .storeTooNew].contains(error.code) {
            throw error
        } catch {}
    }

    package func check(_ details: WhistleDetails) throws {
        _ = try store.read { try genre(details.genre ?? .unknown, in: $0) }
    }

    /// Stages a large recording, then runs `body` in the transaction that may attach it.
    func storing<Result: Sendable>(
        _ recording: Recording, _ body: (Recording, Database) throws -> Result
    ) throws -> Result {
        var staged: Recording = recording
        defer { store.discard(staged.audio) }
        try store.stage(&staged.audio)
        return try store.write { try body(staged, $0) }
    }

    func insert(_ recording: Recording, _ details: WhistleDetails, into database: Database) throws -> Recorded {
        var new: NewWhistle = NewWhistle(
            author: person, genre: try genre(details.genre ?? .unknown, in: database), sound: recording.facts)
        new.comments = details.comments ?? .none
        new.isPrivate = details.isPrivate
        let id: Whistle.ID = try database.insert(new, audio: recording.attach(to: database))
        try database.announce(id, by: person)
        return Recorded(whistle: try whistle(id, in: database), warnings: recording.warnings)
    }
}
