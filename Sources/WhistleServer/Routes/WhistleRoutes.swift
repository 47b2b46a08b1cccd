import WhistleAudio
import WhistleKit
import WhistleSystem

extension Call {
    private static let uploadFields: [String] = [
        "genre", "comments", "private", "source", "folder", "recorded", "uid", "batch",
    ]

    func listWhistles() throws -> Response {
        // A form sends its empty fields too, and they mean no filter.
        let given = QueryItems(pairs: request.query.pairs.filter { !$0.value.isEmpty })
        let query = try WhistleQuery(given)
        let page: WhistlePage = try read { try $0.page(of: query, after: given["after"], limit: pageLimit()) }
        guard try given.flag("waveforms") == true else { return try Response(json: page) }
        let whistles: [JSONObject] = try read { me in
            try page.whistles.map { $0.adding(["waveform": try me.waveform(of: $0)]) }
        }
        return try Response(json: ["whistles": whistles, "next": page.next] as JSONObject)
    }

    func findRecording() throws -> Response {
        guard let sha256 = [UInt8](hex: argument) else { throw Refusal.noSuchAddress }
        return try Response(json: read { try $0.ownWhistles(sha256: sha256) })
    }

    /// The two halves of `Member.record`, each in its turn.
    func addWhistle() throws -> Response {
        if let name = parameters.pairs.map(\.name).first(where: { !Self.uploadFields.contains($0) }) {
            throw WhistleError.usage("there is no field \(name.quoted) here, only \(Self.uploadFields.listed())")
        }
        let details = try WhistleDetails(parameters)
        let key: IdempotencyKey? = try idempotencyKey
        var input: AudioInput = try upload()
        input.folder = parameters["folder"]
        try read { try $0.check(details) }
        let examined: ExaminedAudio = try decode { try $0.examine(input) }
        let recorded: Recorded = try writeAtLength { me in
            let recorded: Recorded = try me.save(examined, details, key: key)
            me.learnMelody(of: recorded.whistle.id)
            return recorded
        }
        return try Response(.created, json: recorded)
    }

    func clipWhistle() throws -> Response {
        let cut: Cut = try body()
        let examined: ExaminedAudio = try decode { try $0.examine(id(), cut) }
        return try Response(
            .created, json: writeAtLength { try $0.save(examined, clippedFrom: id(), key: idempotencyKey) })
    }

    func editWhistles() throws -> Response {
        let batch: BatchEdit = try body()
        return try Response(json: write { try $0.edit(batch.ids, batch.edit.body) })
    }

    func listSuggestions() throws -> Response {
        try Response(json: SuggestionList(suggestions: read { try $0.detail(of: id()) }.suggestions))
    }

    /// A guest writes under a name that they type.
    func suggest(isRemark: Bool) throws -> Response {
        let guest: GuestGuess? = visitor.isInvited ? nil : try body() as GuestGuess
        let words: Guess = try guest.map { Guess(text: $0.text, uid: nil) } ?? body()
        let author: PersonName = try guest.map { try PersonName(guest: $0.name) } ?? visitor.person
        let added: Suggestion = try site.store.writeFile { file in
            try isRemark
                ? file.member(author).remark(words, on: id(), key: idempotencyKey)
                : file.member(author).suggest(words, on: id(), key: idempotencyKey)
        }
        return try Response(.created, json: added)
    }

    /// Enough of a tune to tell whether it is the one.
    private static let tuneSeconds: Double = 20

    /// The whistle is looked up for this visitor each time; only the conversion is shared.
    func playWhistle() throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        let key: String = try read { try $0.contentID(of: whistle.id) }
        let interest: Conversion.Interest = try convert(key) { [person = visitor.person] store, file in
            try store.member(person).writeSoundForBrowsers(of: whistle.id, into: file)
        }
        // Its date tells it from a whistle with the same id in a store that was served here before.
        let name: String = "whistle-\(whistle.id)-\(whistle.created.secondsSince1970)"
        return try .sound(interest, seconds: whistle.duration, name: name, for: request)
    }

    /// The sound in any format. The original's tags can hold a place, so that is for its author alone.
    func exportWhistle() throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        let format: ExportFormat = try request.query.checked("format") ?? .converted(.wav)
        let part = try AudioPart(
            start: request.query.seconds("at") ?? 0, length: request.query.seconds("seconds"))
        guard try format != .original || read({ try $0.owns(whistle.id) }) else {
            throw WhistleError(
                .forbidden,
                "a server gives the original of whistle \(whistle.id) only to its author, \(whistle.author)",
                remedy: "Its tags can hold a place. Choose another format, such as flac.")
        }
        let file = try File.scratch()
        let seconds: Double = try decode { try $0.writeSound(of: whistle.id, as: format, part: part, into: file) }
        return Response(type: format.mediaType, body: .file(file, 0..<(try file.status().size)))
            .with([ExportFormat.durationHeader: seconds.description])
    }

    func playTune() throws -> Response {
        let tune: TuneDetail = try read { try $0.detail(ofTune: id()) }
        let start: Double = try request.query.seconds("at") ?? 0
        let name: String = "tune-\(tune.tune.id)-\(start)"
        let interest: Conversion.Interest = try convert(name) { store, file in
            _ = try tune.whistle(from: start, seconds: Self.tuneSeconds, as: .mp3, using: store.audio, into: file)
        }
        return try .sound(interest, seconds: Self.tuneSeconds, name: name, for: request)
    }

    /// The MP3 that is known by `key`, which `fill` writes on another thread unless it is in the cache.
    func convert(_ key: String, _ fill: @escaping @Sendable (StoreFile, File) throws -> Void) throws
        -> Conversion.Interest
    {
        try site.sounds.interest(in: key, of: requester) { [store = site.store] in try fill(store.apart, $0) }
    }
}
