import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// Hears the melodies of recordings, and keeps those of the store's own for next time.
struct Melodies: Sendable {
    /// A whistle's stored melody is its first ten minutes of melody, which is all that it teaches once it is solved.
    static let storedSeconds: Double = 600
    private static let patience: Duration = .milliseconds(200)

    let file: StoreFile

    /// The melody in a file; nil if none is heard.
    func melody(in sound: File, _ listening: Listening) throws -> Melody? {
        guard let seconds = listening.seconds else {
            return try hear(sound, part: AudioPart(start: listening.start), until: Melody.openingSeconds)?.opening()
        }
        return try hear(sound, part: AudioPart(start: listening.start, length: seconds), until: .infinity)
    }

    /// From the stored melody if it will do, and else computed in memory.
    func melody(of id: AudioID, _ listening: Listening) throws -> Melody? {
        if listening == .opening, let stored = try stored(id) { return stored.melody?.opening() }
        return try copy(of: id).flatMap { try melody(in: $0, listening) }
    }

    /// All of the melody in a file, however long it is.
    func wholeMelody(in sound: File) throws -> Melody? { try hear(sound, part: .whole, until: .infinity) }

    /// All of the melody of a recording, at its times in the recording.
    func wholeMelody(of id: AudioID) throws -> Melody? {
        if let stored = try stored(id), stored.melody?.length ?? 0 < Self.storedSeconds - 2 { return stored.melody }
        return try copy(of: id).flatMap(wholeMelody(in:))
    }

    /// The melody to store, heard afresh.
    func hear(_ id: AudioID) throws -> Melody? {
        try copy(of: id).flatMap { try hear($0, part: .whole, until: Self.storedSeconds) }?
            .prefix(seconds: Self.storedSeconds)
    }

    /// The stored melody, which is heard if it was not, and kept if the store can be written at once.
    func learn(_ id: AudioID) throws -> Melody? {
        if let stored = try stored(id) { return stored.melody }
        let melody: Melody? = try hear(id)
        try? file.reconnected(patience: Self.patience).store.write { try $0.setMelody(Analysis(melody), of: id) }
        return melody
    }

    /// Stores the melodies that solved whistles lack, so that no identification has to compute them.
    func learnSolvedWhistles(seenBy viewer: PersonName) throws {
        try file.member(viewer).forEachMelody(solved: true) { _, _ in }
    }

    /// Listens to a part until it ends or has given so many seconds of melody.
    private func hear(_ sound: File, part: AudioPart, until seconds: Double) throws -> Melody? {
        let mono: MonoSound = try file.audio.openMono(sound, part: part)
        var tracker = MelodyTracker(sampleRate: mono.sampleRate)
        while tracker.secondsOfMelody < seconds, let block = try mono.read() {
            tracker.append(block)
        }
        return tracker.finish()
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
