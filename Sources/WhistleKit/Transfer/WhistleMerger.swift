import WhistleModel
import WhistleStore
import WhistleSystem

/// Brings one whistle of an export into a store's file. No recording is decoded to its end, and nobody is notified.
struct WhistleMerger: Sendable {
    let exported: RestoredWhistle
    /// How many whistles with the same uid came before it in the export.
    let occurrence: Int
    let member: FileMember

    /// Checks its audio file.
    func prepare() throws -> ImportStep {
        let input: AudioInput = try exported.input(using: member.file.audio)
        let examined = ExaminedAudio(
            input: input, facts: exported.facts, warnings: [], sha256: exported.sha256, ending: exported.ending,
            waveform: exported.waveform)
        return .ready(try examined.compared(with: member.store), from: exported.path, restore)
    }

    /// Stores the whistle, or adds what is missing to the one with its uid.
    ///
    /// The outcome never depends on a whistle that this person cannot see. So a public record does not match a whistle
    /// that has since turned private, and is stored beside it: that is how a uid can come to have a second `occurrence`.
    private func restore(_ examined: ExaminedAudio, in database: Database) throws -> ImportOutcome {
        let path: FilePath = exported.path
        let originals: [Whistle] = try database.whistles(
            exported.originals.compactMap { try database.whistleIDs(uid: $0, for: member.person).first },
            for: member.person)
        if let hidden = originals.first(where: \.isPrivate) {
            return .skipped(PassedOver(path: path, reason: "it is a clip of whistle \(hidden.id), which is private"))
        }
        let viewer: PersonName = exported.isPrivate ? exported.author : member.person
        // Anyone can upload under any uid, but under no other name or date. The date outlasts a renaming.
        let known: Whistle.ID? = try database.whistles(database.whistleIDs(uid: exported.uid, for: viewer), for: viewer)
            .filter { exported.author.isNamed($0.author) || $0.created == exported.created }
            .dropFirst(occurrence).first?.id
        let mended: [String] = try examined.mend(in: database) ? [ImportStep.mending] : []
        let id: Whistle.ID = try known ?? insert(examined, into: database)
        let additions: [String] = try merge(
            into: member.file.member(viewer).whistle(id, in: database), isNew: known == nil, in: database)
        for original in known == nil ? originals : [] { try database.tie(clip: id, to: original.id, madeBy: .nobody) }
        guard viewer == member.person else {
            return .skipped(PassedOver(path: path, reason: "it is private: it is kept for \(exported.author) alone"))
        }
        guard known != nil else {
            return .imported(Recorded(whistle: try member.whistle(id, in: database), warnings: []), from: path)
        }
        return .known(id, at: path, additions: additions + mended)
    }

    private func insert(_ examined: ExaminedAudio, into database: Database) throws -> Whistle.ID {
        var new = NewWhistle(
            author: exported.author, genre: try database.genre(exported.genre) ?? database.insert(exported.genre),
            sound: exported.facts)
        new.uid = exported.uid
        new.comments = exported.comments
        new.created = exported.created
        new.isPrivate = exported.isPrivate
        new.version = exported.version
        return try database.insert(new, audio: examined.attach(to: database))
    }

    /// Adds the suggestions and the solution that `whistle` lacks, and says what they were.
    private func merge(into whistle: Whistle, isNew: Bool, in database: Database) throws -> [String] {
        var ids: [String: Suggestion.ID] = [:]
        let stored: [String: [Suggestion]] = Dictionary(grouping: try database.conversation(on: whistle), by: \.uid)
        for new in exported.suggestions {
            ids[new.uid] = stored[new.uid]?.first { new.author.isNamed($0.author) || $0.created == new.created }?.id
        }
        let before: Int = ids.count
        for new in exported.suggestions where ids[new.uid] == nil {
            ids[new.uid] = try database.insert(new, on: whistle).id
        }
        let additions: [String] = ids.count > before ? [(ids.count - before).counting("suggestion")] : []
        guard let solution = exported.solution(missingFrom: whistle) else { return additions }
        let accepted: Suggestion.ID? = solution.suggestionUID.flatMap { ids[$0] }
        try database.setSolution(of: whistle, to: (solution.title.text, accepted, solution.author))
        if !isNew { try database.addRevision(of: whistle, changing: [.solution]) }
        return additions + ["its solution"]
    }
}
