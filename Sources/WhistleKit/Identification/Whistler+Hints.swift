import WhistleMelody

/// What the store can say about a whistle as soon as it is saved.
package struct Hints: Sendable {
    /// A confident match.
    package var match: Match?
    /// Unsolved whistles that sound like the same tune, best first.
    package var soundalikes: [Whistle.ID] = []
}

extension Whistler {
    /// The newest unsolved whistles that a new one is compared with, so that the hint stays quick in any store.
    private static let soundalikeLimit: Int = 2_000
    /// How many of those are listened to on the spot when `import` left their melodies to `reindex`.
    private static let unheardLimit: Int = 8

    /// Stores the melody of a new whistle, and looks for its song. The whistle is safe already, so nothing here fails.
    package func hints(for whistle: Whistle) -> Hints {
        guard let melody = try? learnMelody(of: whistle.audioID) else { return Hints() }
        return Hints(
            match: try? songbook().identify(melody, from: whistle.id, limit: 1).answer,
            soundalikes: (try? soundalikes(of: melody, from: whistle.id)) ?? [])
    }

    private func soundalikes(of melody: Melody, from id: Whistle.ID) throws -> [Whistle.ID] {
        var unsolved: MelodyLibrary = MelodyLibrary()
        let unheard: [UnheardWhistle] = try store.read {
            try unsolved.addWhistles(solved: false, except: id, for: person, limit: Self.soundalikeLimit, from: $0)
        }
        unsolved.add(Array(unheard.prefix(Self.unheardLimit))) { try learnMelody(of: $0) }
        return unsolved.soundalikes(of: melody).compactMap {
            if case .whistle(let id) = $0 { Whistle.ID(id) } else { nil }
        }
    }
}
