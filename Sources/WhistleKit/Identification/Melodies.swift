import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// Hears the melodies of recordings, and keeps those of the store's own for next time.
struct Melodies: Sendable {
    /// A whistle's stored melody is its first ten minutes of melody, which is all that it teaches once it is solved.
    static let storedSeconds: Double = 600

    let file: StoreFile

    /// What is heard in a file.
    func query(from sound: File, _ listening: Listening) throws -> Query {
        let part = AudioPart(start: listening.start, length: listening.seconds)
        guard listening.seconds == nil else { return try hear(sound, part: part, until: .infinity, played: .opening) }
        var query: Query = try hear(sound, part: part, until: Melody.openingSeconds, played: .opening)
        query.melody = query.melody?.opening()
        return query
    }

    func query(from id: AudioID, _ listening: Listening) throws -> Query {
        try copy(of: id).map { try query(from: $0, listening) } ?? Query(melody: nil)
    }

    /// All that is heard in a file, however long it is.
    func wholeQuery(from sound: File, played: QueryListener.Extent) throws -> Query {
        try hear(sound, part: .whole, until: .infinity, played: played)
    }

    /// All of the melody of a recording, at its times in the recording.
    func wholeMelody(of id: AudioID) throws -> Melody? {
        if let stored = try stored(id), stored.melody?.length ?? 0 < Self.storedSeconds - 2 { return stored.melody }
        return try copy(of: id).flatMap { try wholeQuery(from: $0, played: .nothing).melody }
    }

    /// The melody to store, heard afresh.
    func hear(_ id: AudioID) throws -> Melody? { try copy(of: id).flatMap(melodyToStore(in:)) }

    func melodyToStore(in sound: File) throws -> Melody? {
        try hear(sound, part: .whole, until: Self.storedSeconds, played: .nothing).melody?.prefix(
            seconds: Self.storedSeconds)
    }

    /// The stored melody, which is heard if it was not, and kept if the store can be written at once.
    func learn(_ id: AudioID) throws -> Melody? {
        if let stored = try stored(id) { return stored.melody }
        let melody: Melody? = try hear(id)
        try? file.impatientStore.write { try $0.setMelody(Analysis(melody), of: id) }
        return melody
    }

    /// Stores the melodies that solved whistles lack, so that no identification has to compute them.
    func learnSolvedWhistles(seenBy viewer: PersonName) throws {
        try file.member(viewer).forEachMelody(solved: true) { _, _ in }
    }

    /// Listens to a part until it ends or has given so many seconds of melody.
    private func hear(_ sound: File, part: AudioPart, until seconds: Double, played: QueryListener.Extent) throws
        -> Query
    {
        let mono: MonoSound = try file.audio.openMono(sound, part: part)
        var listener = QueryListener(sampleRate: mono.sampleRate, played: played)
        while listener.secondsOfMelody < seconds, let block = try mono.read() {
            listener.append(block)
        }
        return listener.finish()
    }

    private func copy(of id: AudioID) throws -> File? {
        try file.store.read { try $0.audio(id) }.map(file.scratchCopy)
    }

    /// Nil if there is none of today's method, or it is damaged.
    private func stored(_ id: AudioID) throws -> Analysis? {
        let found: Analysis? = try file.store.read { try $0.melody(of: id, method: MelodyMethod.hearing) }
        return found?.data.map(Melody.isWhole) == false ? nil : found
    }
}

extension StoreFile {
    /// For keeping what can be computed again, which is not worth waiting for a lock.
    var impatientStore: Store { reconnected(patience: .milliseconds(200)).store }
}

extension Analysis {
    init(_ melody: Melody?) { self.init(method: MelodyMethod.hearing, data: melody?.encoded) }

    init(_ score: Score) { self.init(method: MelodyMethod.indexing, data: TuneIndex.encode(score)) }

    fileprivate var melody: Melody? { data.flatMap(Melody.init(encoded:)) }
}

extension FileMember {
    /// Lends `body` the encoded melody of each solved, or each unsolved, whistle that this person can hear.
    ///
    /// Those without a stored one are heard now, on all cores. One that cannot be decoded is left out.
    func forEachMelody(
        solved: Bool, limit: Int? = nil, mostUnheard: Int = .max, progress: (Progress) -> Void = { _ in },
        _ body: (Whistle.ID, UnsafeRawBufferPointer) -> Void
    ) throws {
        let unheard: ArraySlice<UnheardWhistle> = try store.read {
            try $0.forEachMelody(solved: solved, for: person, method: MelodyMethod.hearing, limit: limit, body)
        }.prefix(mostUnheard)
        var done: Int = 0
        Pipeline.run(Array(unheard)) {
            ($0.id, try? file.melodies.learn($0.audio))
        } consume: { batch in
            for case (let id, let melody?) in batch { melody.encoded.withUnsafeBytes { body(id, $0) } }
            done += batch.count
            progress(Progress(done: done, total: unheard.count))
        }
    }
}
