import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    /// How long the check before a recording waits for a lock.
    private static let checkPatience: Duration = .milliseconds(300)

    package func checkBeforeRecording(_ details: WhistleDetails) throws {
        do {
            try file.reconnected(patience: Self.checkPatience).member(person).check(details)
        } catch let error as WhistleError where [.unknownGenre, .storeForeign, .storeTooNew].contains(error.code) {
            throw error
        } catch {}
    }

    package func record(
        _ input: AudioInput, _ details: WhistleDetails, key: IdempotencyKey?, sending: (Progress) -> Void
    ) throws -> Recorded {
        try save(examine(input), details, key: key)
    }

    package func check(_ details: WhistleDetails) throws {
        _ = try store.read { try $0.existingGenre(details.genre ?? .unknown) }
    }

    /// The slow half of `record`: decodes `input`, and does not touch the store.
    package func examine(_ input: AudioInput) throws -> ExaminedAudio {
        try WhistleError.about("read \(input.name)") {
            try ExaminedAudio(input, sha256: input.hash(using: file.audio), using: file.audio)
        }
    }

    /// The other half of `record`. The whistle appears only once its audio is whole.
    package func save(_ examined: ExaminedAudio, _ details: WhistleDetails, key: IdempotencyKey?) throws -> Recorded {
        try check(details)
        return try store.storing(examined.compared(with: store)) { examined, database in
            try saveOnce(examined, details, key: key, in: database)
        }
    }

    private func saveOnce(
        _ examined: ExaminedAudio, _ details: WhistleDetails, key: IdempotencyKey?, in database: Database
    ) throws -> Recorded {
        if let key, let earlier = try repeated(examined, details, key: key, in: database) { return earlier }
        let recorded: Recorded = try insert(examined, details, into: database)
        if let key { try database.addReceipt(key, forWhistle: recorded.whistle.id) }
        return recorded
    }

    func insert(_ examined: ExaminedAudio, _ details: WhistleDetails, into database: Database) throws -> Recorded {
        if details.isPrivate { try requireMayKeepPrivate(in: database) }
        var new = NewWhistle(
            author: person, genre: try database.existingGenre(details.genre ?? .unknown), sound: examined.facts)
        new.comments = details.comments ?? examined.title
        new.isPrivate = details.isPrivate
        if let uid = details.uid { new.uid = uid.description }
        let id: Whistle.ID = try database.insert(new, audio: examined.attach(to: database))
        try database.announce(id, by: person, batch: details.batch)
        return Recorded(whistle: try whistle(id, in: database), warnings: examined.warnings)
    }

    /// The whistle that an earlier request with this key stored. Other sound under the same key is refused.
    private func repeated(
        _ examined: ExaminedAudio, _ details: WhistleDetails, key: IdempotencyKey, in database: Database
    )
        throws -> Recorded?
    {
        guard let id = try database.whistleID(storedUnder: key, by: person) else { return nil }
        guard try database.audio(ofWhistle: id)?.sha256 == examined.audio.sha256 else { throw key.reuse }
        let earlier: Whistle = try whistle(id, in: database)
        let differences: [String?] = [
            earlier.genre == (try database.existingGenre(details.genre ?? .unknown).name) ? nil : "in \(earlier.genre)",
            earlier.comments == (details.comments ?? examined.title).text ? nil : "with other comments",
            earlier.isPrivate == details.isPrivate ? nil : earlier.isPrivate ? "private" : "public",
        ]
        let kept: String = differences.compactMap { $0 }.listed()
        let warnings: [String] = kept.isEmpty ? [] : ["it was stored already, and stays \(kept)"]
        return Recorded(whistle: earlier, warnings: examined.warnings + warnings)
    }

    /// Less than this is a click, whose length a list shows as 0.
    private static let shortestClip: Double = 0.01

    package func clip(_ id: Whistle.ID, _ cut: Cut) throws -> Recorded {
        try save(examine(id, cut), clippedFrom: id, key: nil)
    }

    /// The slow half of `clip`: cuts the part out as FLAC, which loses nothing and leaves the original's tags behind.
    package func examine(_ id: Whistle.ID, _ cut: Cut) throws -> ExaminedAudio {
        let original: WhistleDetail = try detail(of: id)
        let sound = try File.scratch()
        let seconds: Double = try WhistleError.about("clip whistle \(id)") {
            try file.audio.convert(file.scratchCopy(of: audio(of: id)), part: cut.part, to: .flac, into: sound)
        }
        guard seconds >= Self.shortestClip else { throw WhistleError.usage("that part is too short to hold a sound") }
        var input = try AudioInput(
            file: sound, name: "the clip", source: original.whistle.source, date: original.whistle.recorded)
        input.folder = original.folder
        return try examine(input)
    }

    /// The other half. It looks at the original again, which may have turned private meanwhile.
    package func save(_ examined: ExaminedAudio, clippedFrom id: Whistle.ID, key: IdempotencyKey?) throws -> Recorded {
        try store.storing(examined.compared(with: store)) { examined, database in
            let original: Whistle = try whistle(id, in: database)
            let details = try WhistleDetails(
                genre: GenreName(original.genre), comments: Comments(original.comments), isPrivate: original.isPrivate)
            let clip: Recorded = try saveOnce(examined, details, key: key, in: database)
            try database.tie(clip: clip.whistle.id, to: id, madeBy: person)
            let ties: [String] = try database.originals(ofClip: clip.whistle.id, for: person).map {
                "this clip is hidden while whistle \($0.id) by \($0.author) is private, and is deleted with it"
            }
            return Recorded(whistle: clip.whistle, warnings: clip.warnings + ties)
        }
    }
}
