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

    package func requireLibrary() throws { _ = try StoreLibrary(of: self) }

    package func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws
        -> Identified
    {
        let library = Background { try StoreLibrary(of: self) }
        return try identify(query(from: input, request.listening), request, in: library.value(), suggests: false)
    }

    package func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified {
        let library = Background { try StoreLibrary(of: self) }
        return try identify(query(from: id, request.listening), request, in: library.value(), suggests: suggests)
    }

    package func identifyUnsolved(
        _ request: IdentifyRequest, suggests: Bool,
        report: (Whistle.ID, Result<Identified, WhistleError>) throws -> Void
    ) throws {
        let library = try StoreLibrary(of: self)
        try forEachBatch(of: .unsolved, after: nil) { whistles in
            try Pipeline.run(whistles.map(\.id)) { id in
                (id, Result { try query(from: id, request.listening) }.mapError(WhistleError.init))
            } consume: { batch in
                for (id, heard) in batch {
                    switch heard {
                    case .failure(let error): try report(id, .failure(error))
                    case .success(let query):
                        try report(id, .success(identify(query, request, in: library, suggests: suggests)))
                    }
                }
            }
        }
    }

    package func timeline(of input: AudioInput, limit: Int, sending: (Progress) -> Void) throws -> Timeline {
        let library = try StoreLibrary(of: self)
        let melody: Melody? = try WhistleError.about("read \(input.name)") { try file.melodies.wholeMelody(in: input.file) }
        return try Engine(library).timeline(of: Query(melody: required(melody)), limit: limit)
    }

    package func timeline(of id: Whistle.ID, limit: Int) throws -> Timeline {
        let query = try Query(melody: required(hearing(id, with: file.melodies.wholeMelody(of:))), from: id)
        return try Engine(StoreLibrary(of: self)).timeline(of: query, limit: limit)
    }

    package func curve(of id: Whistle.ID) throws -> PitchCurve {
        PitchCurve(try hearing(id) { try file.melodies.melody(of: $0, .opening) })
    }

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
            soundalikes: soundalikes?.map(\.whistleID) ?? [])
    }

    package func similar(to id: Whistle.ID, hearing progress: (Progress) -> Void) throws -> SimilarWhistles {
        let query = try Query(melody: required(hearing(id, with: file.melodies.learn)?.opening()), for: .similar, from: id)
        return SimilarWhistles(similar: try Engine(memos(progress).library).whistles(similarTo: query))
    }

    package func similarGroups(hearing progress: (Progress) -> Void) throws -> SimilarGroups {
        let memos: (library: StoreLibrary, melodies: [Whistle.ID: [UInt8]]) = try memos(progress)
        return SimilarGroups(groups: Engine(memos.library).groups(of: memos.melodies))
    }

    /// Stores a whistle's melody for next time. One that is missing is computed when it is needed, so this cannot fail.
    package func learnMelody(of id: Whistle.ID) { _ = try? file.melodies.learn(audio(of: id).id) }

    /// What is heard in a recording.
    package func query(from input: AudioInput, _ listening: Listening) throws -> Query {
        try Query(melody: required(WhistleError.about("read \(input.name)") { try file.melodies.melody(in: input.file, listening) }))
    }

    /// The whistles that this person can hear, solved or not.
    package func memos(_ progress: (Progress) -> Void) throws -> (library: StoreLibrary, melodies: [Whistle.ID: [UInt8]]) {
        var lines = LineLibrary()
        var melodies: [Whistle.ID: [UInt8]] = [:]
        for solved in [false, true] {
            try forEachMelody(solved: solved, limit: Self.mostCompared, progress: progress) {
                lines.add(whistle: $0, melody: $1)
                melodies[$0] = Array($1)
            }
        }
        return (StoreLibrary(lines, of: self), melodies)
    }

    private func query(from id: Whistle.ID, _ listening: Listening) throws -> Query {
        try Query(melody: required(hearing(id) { try file.melodies.melody(of: $0, listening) }), from: id)
    }

    private func hearing(_ id: Whistle.ID, with hear: (AudioID) throws -> Melody?) throws -> Melody? {
        try WhistleError.about("read whistle \(id)") { try hear(audio(of: id).id) }
    }

    private func required(_ melody: Melody?) throws(WhistleError) -> Melody {
        guard let melody else { throw .noMelodyHeard }
        return melody
    }

    private func identify(_ query: Query, _ request: IdentifyRequest, in library: StoreLibrary, suggests: Bool) throws
        -> Identified
    {
        var identified = Identified(
            identification: try Engine(library).identify(query, limit: request.limit), curve: PitchCurve(query.melody))
        if suggests, let id = query.origin, let answer = identified.identification.answer {
            identified.suggestion = try suggest(answer, on: id)
        }
        return identified
    }
}
