import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    /// The newest unsolved whistles that a new one is compared with, so that the hint stays quick in any store.
    private static let soundalikeLimit: Int = 2_000
    /// How many of those are listened to on the spot when an import stored no melodies.
    private static let unheardLimit: Int = 8
    /// About 16,000 tunes. A search of more takes longer than all the rest of recording.
    private static let mostQuickPacks: Int = 16

    package func hints(for id: Whistle.ID, isQuick: Bool) throws -> Hints {
        let songbook: Background<Songbook> = Background {
            try Songbook(of: self, for: .hint(mostPacks: isQuick ? Self.mostQuickPacks : .max))
        }
        guard let melody = try? file.melodies.learn(audio(of: id).id)?.opening() else {
            // There is no melody, or no such whistle.
            _ = try whistle(id)
            return Hints(match: nil, soundalikes: [])
        }
        return Hints(
            match: try? songbook.value().opinion(on: melody, from: id, limit: 1, isQuick: true).identification.answer,
            soundalikes: (try? soundalikes(of: melody, from: id)) ?? [])
    }

    /// Stores a whistle's melody for next time. One that is missing is computed when it is needed, so this cannot fail.
    package func learnMelody(of id: Whistle.ID) { _ = try? file.melodies.learn(audio(of: id).id) }

    private func soundalikes(of melody: Melody, from id: Whistle.ID) throws -> [Whistle.ID] {
        var unsolved = MelodyPile()
        let unheard: [UnheardWhistle] = try store.read {
            try $0.forEachMelody(
                solved: false, except: id, for: person, method: MelodyMethod.hearing, limit: Self.soundalikeLimit
            ) { unsolved.add($0.rawValue, encoded: $1) }
        }
        Array(unheard.prefix(Self.unheardLimit)).forEachMelody(heardBy: file.melodies.learn) {
            unsolved.add($0.rawValue, encoded: $1)
        }
        return unsolved.similar(to: melody, excluding: nil).map { Whistle.ID($0.id) }
    }
}
