import WhistleAudio
import WhistleModel
import WhistleSystem

/// Brings sound to the store. However that fails, the sound is not lost, and a second try does not store it twice.
package struct TakeSaver {
    /// Sound that did not reach the store, and waits in a file.
    package struct Undelivered: Error {
        package let cause: WhistleError
        package let path: FilePath
        package let details: WhistleDetails
    }

    private let member: any Member
    private let server: ServerAddress?
    private let shelf: TakeShelf
    private let audio: AudioTools
    private let sending: (Progress) -> Void

    package init(
        member: any Member, server: ServerAddress?, shelf: TakeShelf, audio: AudioTools,
        sending: @escaping (Progress) -> Void
    ) {
        self.member = member
        self.server = server
        self.shelf = shelf
        self.audio = audio
        self.sending = sending
    }

    /// Stores a take from the microphone, and then removes its file.
    package func deliver(_ take: Take, _ details: WhistleDetails) throws(Undelivered) -> Recorded {
        try deliver(shelved: take.path, details) { try take.input(using: audio) }
    }

    /// Stores a person's own file, which stays; or a take that never reached a store, which then goes.
    package func deliver(fileAt path: FilePath, _ details: WhistleDetails) throws -> Recorded {
        guard let lost = shelf.lostTakes().first(where: { $0.resolved == path.resolved }) else {
            return try deliver(ownFileAt: path, details)
        }
        var details: WhistleDetails = details
        if lost.stem.hasSuffix(TakeShelf.privateMark) { details.isPrivate = true }
        return try deliver(shelved: lost, details) {
            let found = try AudioInput(reading: File(reading: lost), source: nil)
            guard lost.ending == "wav" else { return found }
            return try AudioInput(take: found.file, name: found.name, date: found.date, using: audio)
        }
    }

    /// Stores what came through standard input, and shelves it if it may exist nowhere else.
    package func deliver(_ input: AudioInput, _ details: WhistleDetails) throws -> Recorded {
        if server != nil {
            // An upload can take minutes, and the server's word is not reason enough to throw sound away.
            try WhistleError.about("read \(input.name)") { try input.requireAudio(using: audio) }
            if let path = try? shelf.shelve(input, isPrivate: details.isPrivate) {
                return try deliver(shelved: path, details) { input }
            }
        }
        do {
            return try member.record(input, details, key: nil, sending: sending)
        } catch {
            let cause = WhistleError(error)
            let isWorthKeeping: Bool = input.isPiped && ![.badFile, .tooLarge].contains(cause.code)
            guard isWorthKeeping, let path = try? shelf.shelve(input, isPrivate: details.isPrivate) else { throw error }
            shelf.keep(note(on: path, details), on: path)
            throw Undelivered(cause: cause, path: path, details: details)
        }
    }

    private func deliver(shelved path: FilePath, _ given: WhistleDetails, input: () throws -> AudioInput)
        throws(Undelivered) -> Recorded
    {
        // The lock tells other programs that it is not lost.
        let lock: File? = try? File(reading: path)
        _ = lock?.tryLock()
        defer { withExtendedLifetime(lock) {} }
        let note: TakeNote = note(on: path, given)
        shelf.keep(note, on: path)
        do {
            let recorded: Recorded = try member.record(input(), note.details, key: note.key, sending: sending)
            for leftover in [path] + shelf.notePaths(for: path) { try? FileSystem.remove(leftover) }
            return recorded
        } catch {
            throw Undelivered(cause: WhistleError(error), path: path, details: note.details)
        }
    }

    private func deliver(ownFileAt path: FilePath, _ given: WhistleDetails) throws -> Recorded {
        let input = try AudioInput(path: path)
        guard !input.isPiped else { return try deliver(input, given) }
        guard server != nil else { return try member.record(input, given, key: nil, sending: sending) }
        // From the first byte on, the server may have stored it without our hearing of it, or living to.
        let earlier: TakeNote? = shelf.note(on: path)
        let note: TakeNote = note(on: path, given)
        shelf.keep(note, on: path)
        do {
            let recorded: Recorded = try member.record(input, note.details, key: note.key, sending: sending)
            shelf.removeNote(on: path)
            return recorded
        } catch let cause as WhistleError where Self.refusals.contains(cause.code) {
            if let earlier { shelf.keep(earlier, on: path) } else { shelf.removeNote(on: path) }
            throw cause
        } catch {
            throw Undelivered(cause: WhistleError(error), path: path.absolute, details: note.details)
        }
    }

    /// The failures of the request itself, after which nothing is stored and a repeat would fare no better.
    private static let refusals: [WhistleError.Code] = [
        .usage, .unknownGenre, .badFile, .tooLarge, .missingTool, .conflict, .forbidden,
    ]

    /// The note of an earlier try, with what is given now in place of what was given then; or a new one.
    private func note(on path: FilePath, _ given: WhistleDetails) -> TakeNote {
        var note: TakeNote = shelf.note(on: path) ?? TakeNote(details: given, key: IdempotencyKey())
        note.details.genre = given.genre ?? note.details.genre
        note.details.comments = given.comments ?? note.details.comments
        if given.isPrivate { note.details.isPrivate = true }
        note.server = server
        return note
    }
}
