import WhistleAudio
import WhistleMelody
import WhistleSystem

extension Derived {
    init(_ melody: Melody?) { self.init(method: MelodyMethod.version, data: melody?.encoded) }
    init(_ score: Score) { self.init(method: MelodyMethod.version, data: TuneIndex.encode(score)) }
}

extension Whistler {
    /// The melody in a file; nil if none is heard.
    package func melody(in input: AudioInput, _ listening: Listening) throws -> Melody? {
        try WhistleError.about("read \(input.name)") { try melody(in: input.file, listening) }
    }

    /// The melody of a whistle: the stored one if it will do, and else one computed in memory.
    package func melody(of whistle: Whistle, _ listening: Listening = .opening) throws -> Melody? {
        try WhistleError.about("read whistle \(whistle.id)") { try melody(of: whistle.audioID, listening) }
    }

    /// The melody if it is stored, which reads no audio.
    package func storedMelody(of whistle: Whistle) throws -> Melody? { try storedMelody(of: whistle.audioID)?.melody }

    /// The melody of the opening, which is stored for next time if it was not.
    func learnMelody(of id: AudioID) throws -> Melody? {
        if let stored = try storedMelody(of: id) { return stored.melody }
        let melody: Melody? = try melody(of: id, .opening)
        try store.write { try $0.setMelody(Derived(melody), of: id) }
        return melody
    }

    /// Stores the melodies that solved whistles lack, so that no `identify` has to compute them.
    func learnSolvedWhistles() throws {
        let unheard: [UnheardWhistle] = try store.read {
            try $0.forEachMelody(solved: true, except: nil, for: person, method: MelodyMethod.version, limit: nil) {
                _, _ in
            }
        }
        Pipeline.run(unheard.map(\.audio).withoutRepeats) {
            try? learnMelody(of: $0)
        } consume: { _ in
        }
    }

    func melody(of id: AudioID, _ listening: Listening) throws -> Melody? {
        if listening == .opening, let stored = try storedMelody(of: id) { return stored.melody }
        guard let stored = try store.read({ try $0.audio(id) }) else { return nil }
        return try melody(in: scratchCopy(of: stored), listening)
    }

    private func melody(in file: File, _ listening: Listening) throws -> Melody? {
        let (samples, rate): ([Float], Int) = try audio.monoSamples(
            of: file, part: AudioPart(start: listening.start, length: listening.seconds))
        return Melody(samples: samples, sampleRate: rate)
    }

    private func storedMelody(of id: AudioID) throws -> Derived? {
        try store.read { try $0.melody(of: id, method: MelodyMethod.version) }
    }
}

extension Derived {
    fileprivate var melody: Melody? { data.flatMap(Melody.init(encoded:)) }
}
