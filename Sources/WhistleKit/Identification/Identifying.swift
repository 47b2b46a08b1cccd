import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

// Each use of the engine hears a query, loads a library meanwhile, and asks.
extension FileMember {
    /// The newest whistles that are compared, solved ones and as many unsolved, which bounds the memory.
    private static let mostCompared: Int = 10_000
    /// A hint must stay quick in any store: it takes the newest unsolved whistles, hears only a few that an import left
    /// unheard, and from a script passes over more than about 16,000 tunes.
    private static let mostSoundalikes: Int = 2_000
    private static let mostUnheardSoundalikes: Int = 8
    private static let mostQuickPacks: Int = 16
    /// Sound without a melody that gives no song this score is talk or noise.
    private static let faintestRecord: Double = 0.05

    package func requireLibrary() throws { _ = try StoreLibrary(of: self) }

    package func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws
        -> Identified
    {
        let library = Background { try StoreLibrary(of: self, filter: request.filter) }
        return try identify(query(from: input, request.listening), request, in: library)
    }

    package func identify(byWords request: IdentifyRequest) throws -> Identified {
        guard request.words != nil else { throw WhistleError.usage("there is neither a sound nor words to go by") }
        return try identify(
            Query(melody: nil), request, in: Background { try StoreLibrary(of: self, filter: request.filter) })
    }

    package func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified {
        let library = Background { try StoreLibrary(of: self, filter: request.filter) }
        return try suggesting(identify(id, request, in: library), on: suggests ? id : nil)
    }

    package func identifyUnsolved(
        _ request: IdentifyRequest, suggests: Bool,
        report: (Whistle.ID, Result<Identified, WhistleError>) throws -> Void
    ) throws {
        let library = Background { try StoreLibrary(of: self, filter: request.filter) }
        _ = try library.value()
        try forEachBatch(of: .unsolved, after: nil) { whistles in
            try Pipeline.run(whistles.map(\.id)) { id in
                learnMelody(of: id)
                return id
            } consume: { ids in
                for id in ids {
                    try Checkpoint.pass()
                    let outcome = try Identified.attempt {
                        try suggesting(identify(id, request, in: library), on: suggests ? id : nil)
                    }
                    try report(id, outcome)
                }
            }
        }
    }

    package func timeline(of input: AudioInput, limit: Int, sending: (Progress) -> Void) throws -> Timeline {
        try WhistleError.about("read \(input.name)") { try timeline(of: input.file, from: nil, limit: limit) }
    }

    package func timeline(of id: Whistle.ID, limit: Int) throws -> Timeline {
        try hearing(id) { try timeline(of: file.scratchCopy(of: audio(of: id)), from: id, limit: limit) }
    }

    package func curve(of id: Whistle.ID) throws -> PitchCurve { PitchCurve(try storedMelody(of: id)?.opening()) }

    package func hints(for id: Whistle.ID, isQuick: Bool) throws -> Hints {
        let library = Background {
            try StoreLibrary(of: self, for: .hint(mostPacks: isQuick ? Self.mostQuickPacks : .max))
        }
        guard let melody = try? file.melodies.learn(audio(of: id).id)?.opening() else {
            // There is no melody, or no such whistle.
            _ = try whistle(id)
            return Hints(match: nil, soundalikes: [])
        }
        var unsolved = LineLibrary()
        try? forEachMelody(solved: false, limit: Self.mostSoundalikes, mostUnheard: Self.mostUnheardSoundalikes) {
            if $0 != id { unsolved.add(whistle: $0, melody: $1) }
        }
        let soundalikes: [SimilarWhistles.Entry]? = try? Engine(StoreLibrary(unsolved, of: self))
            .whistles(similarTo: Query(melody: melody, for: .similar))
        return Hints(
            match: try? Engine(library.value()).identify(Query(melody: melody, for: .hint, from: id), limit: 1).answer,
            soundalikes: soundalikes?.filter { $0.score >= Engine.similarScore }.map(\.whistleID) ?? [])
    }

    package func similar(to id: Whistle.ID, hearing progress: (Progress) -> Void) throws -> SimilarWhistles {
        try similar(to: Query(melody: storedMelody(of: id), for: .similar, from: id), progress)
    }

    package func similar(to input: AudioInput, hearing progress: (Progress) -> Void) throws -> SimilarWhistles {
        let melody: Melody? = try WhistleError.about("read \(input.name)") {
            try file.melodies.melodyToStore(in: input.file)
        }
        return try similar(to: Query(melody: melody, for: .similar), progress)
    }

    package func similarGroups(hearing progress: (Progress) -> Void) throws -> SimilarGroups {
        var melodies: [Whistle.ID: [UInt8]] = [:]
        let library: StoreLibrary = try memos(progress) { melodies[$0] = Array($1) }
        return SimilarGroups(groups: Engine(library).groups(of: melodies))
    }

    /// Stores a whistle's melody for next time. One that is missing is computed when it is needed, so this cannot fail.
    package func learnMelody(of id: Whistle.ID) { _ = try? file.melodies.learn(audio(of: id).id) }

    /// What is heard in a recording.
    package func query(from input: AudioInput, _ listening: Listening) throws -> Query {
        try WhistleError.about("read \(input.name)") { try file.melodies.query(from: input.file, listening) }
    }

    /// The whistles that this person can hear, solved or not. `each` is lent their encoded melodies.
    package func memos(_ progress: (Progress) -> Void, each: (Whistle.ID, UnsafeRawBufferPointer) -> Void = { _, _ in })
        throws -> StoreLibrary
    {
        var lines = LineLibrary()
        for solved in [false, true] {
            try forEachMelody(solved: solved, limit: Self.mostCompared, progress: progress) {
                lines.add(whistle: $0, melody: $1)
                each($0, $1)
            }
        }
        return StoreLibrary(lines, of: self)
    }

    private func similar(to query: Query, _ progress: (Progress) -> Void) throws -> SimilarWhistles {
        guard query.melody != nil else { throw WhistleError.noMelodyHeard }
        return SimilarWhistles(similar: try Engine(memos(progress)).whistles(similarTo: query))
    }

    private func timeline(of sound: File, from id: Whistle.ID?, limit: Int) throws -> Timeline {
        let library = try StoreLibrary(of: self)
        var query: Query = try file.melodies.wholeQuery(from: sound, played: library.songs.isEmpty ? .nothing : .whole)
        query.origin = id
        let timeline: Timeline = try Engine(library).timeline(of: query, limit: limit)
        guard !timeline.passages.isEmpty else { throw WhistleError.noMelodyHeard }
        return timeline
    }

    /// Asks with the stored melody, and decodes the whistle only if that is not enough: it may be a played record.
    private func identify(_ id: Whistle.ID, _ request: IdentifyRequest, in library: Background<StoreLibrary>) throws
        -> Identified
    {
        let stored: Melody? = try request.listening == .opening ? storedMelody(of: id)?.opening() : nil
        let found: Identified? = try stored.map { try identify(Query(melody: $0, from: id), request, in: library) }
        if let found, try found.identification.isConfident || library.value().songs.isEmpty { return found }
        var query: Query = try hearing(id) { try file.melodies.query(from: audio(of: id).id, request.listening) }
        if let found, query.played == nil { return found }
        query.origin = id
        return try identify(query, request, in: library)
    }

    private func identify(_ heard: Query, _ request: IdentifyRequest, in library: Background<StoreLibrary>) throws
        -> Identified
    {
        var query: Query = heard
        query.words = request.words
        query.rejected = try (request.rejected + store.read { try query.origin.map($0.rejectedTitles(of:)) ?? [] }).map(
            Name.init(title:))
        let needsRecord: Bool = query.melody == nil && query.words == nil
        if needsRecord, (try? library.value())?.songs.isEmpty ?? true { throw WhistleError.noMelodyHeard }
        var found: Identification = try Engine(library.value()).identify(query, limit: request.limit)
        if !found.isConfident {
            found.outdatedSongs = try store.read { try $0.songCount(notOfMethod: SongMethod.hearing) }
        }
        if needsRecord, found.matches.first?.score ?? 0 < Self.faintestRecord {
            throw found.outdatedSongs == 0 ? WhistleError.noMelodyHeard : .noMelodyAmongOutdatedSongs
        }
        return Identified(identification: found, curve: PitchCurve(heard.melody))
    }

    private func suggesting(_ found: Identified, on id: Whistle.ID?) throws -> Identified {
        var identified: Identified = found
        if let id, let answer = found.identification.answer { identified.suggestion = try suggest(answer, on: id) }
        return identified
    }

    private func storedMelody(of id: Whistle.ID) throws -> Melody? {
        try hearing(id) { try file.melodies.learn(audio(of: id).id) }
    }

    private func hearing<Value>(_ id: Whistle.ID, _ hear: () throws -> Value) throws -> Value {
        try WhistleError.about("read whistle \(id)", hear)
    }
}

extension WhistleError {
    fileprivate static let noMelodyAmongOutdatedSongs: WhistleError = WhistleError(
        .noMelody, "no melody heard, and some songs must be heard again before they are known when played",
        remedy: .updateSongs)
}
