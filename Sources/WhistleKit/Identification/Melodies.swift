import WhistleAudio
import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore
import WhistleSystem

/// Hears the melodies of recordings, and keeps those of the store's own for next time.
struct Melodies: Sendable {
    let file: StoreFile

    /// The melody in a file; nil if none is heard.
    func melody(in sound: File, _ listening: Listening) throws -> Melody? {
        let mono: (samples: [Float], sampleRate: Int) = try file.audio.monoSamples(
            of: sound, part: AudioPart(start: listening.start, length: listening.seconds))
        return Melody(samples: mono.samples, sampleRate: mono.sampleRate)
    }

    /// The stored melody if it will do, and else one that is computed in memory.
    func melody(of id: AudioID, _ listening: Listening) throws -> Melody? {
        if listening == .opening, let stored = try stored(id) { return stored.melody }
        guard let audio = try file.store.read({ try $0.audio(id) }) else { return nil }
        return try melody(in: file.scratchCopy(of: audio), listening)
    }

    /// The melody of the opening, which is stored for next time if it was not.
    func learn(_ id: AudioID) throws -> Melody? {
        if let stored = try stored(id) { return stored.melody }
        let melody: Melody? = try melody(of: id, .opening)
        try file.store.write { try $0.setMelody(Analysis(melody), of: id) }
        return melody
    }

    /// Stores the melodies that solved whistles lack, so that no identification has to compute them.
    func learnSolvedWhistles(seenBy viewer: PersonName) throws {
        let unheard: [UnheardWhistle] = try file.store.read {
            try $0.forEachMelody(solved: true, except: nil, for: viewer, method: MelodyMethod.hearing, limit: nil) {
                _, _ in
            }
        }
        Pipeline.run(unheard.map(\.audio).withoutRepeats, transform: { try? learn($0) }, consume: { _ in })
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
