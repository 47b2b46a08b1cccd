import WhistleEngine
import WhistleModel
import WhistleStore

extension FileMember {
    /// This many of the newest solved whistles are compared, and as many unsolved ones, which bounds the memory.
    private static let pileLimit: Int = 10_000

    package func similar(to id: Whistle.ID, hearing: (Progress) -> Void) throws -> SimilarWhistles {
        let melody: Melody? = try WhistleError.about("read whistle \(id)") { try storedOrHeard(audio(of: id).id) }
        guard let query = melody?.opening() else { throw WhistleError.noMelodyHeard }
        return SimilarWhistles(
            similar: try pile(hearing).similar(to: query, excluding: id.rawValue).map {
                SimilarWhistles.Entry(whistleID: Whistle.ID($0.id), score: $0.score)
            })
    }

    package func similarGroups(hearing: (Progress) -> Void) throws -> SimilarGroups {
        SimilarGroups(groups: try pile(hearing).groups().map { $0.map(Whistle.ID.init(_:)) })
    }

    /// The melodies of the whistles that this person can hear. Those that an import left out are stored for next time.
    private func pile(_ hearing: (Progress) -> Void) throws -> MelodyPile {
        var pile = MelodyPile()
        let unheard: [UnheardWhistle] = try [false, true].flatMap { solved in
            try store.read {
                try $0.forEachMelody(
                    solved: solved, except: nil, for: person, method: MelodyMethod.hearing, limit: Self.pileLimit
                ) {
                    pile.add($0.rawValue, encoded: $1)
                }
            }
        }
        var done: Int = 0
        unheard.forEachMelody(heardBy: storedOrHeard) {
            pile.add($0.rawValue, encoded: $1)
            done += 1
            hearing(Progress(done: done, total: unheard.count))
        }
        return pile
    }

    /// A store that cannot be written still gives its answer.
    private func storedOrHeard(_ id: AudioID) throws -> Melody? {
        do {
            return try file.melodies.learn(id)
        } catch let error as WhistleError where [.readOnly, .diskFull, .storeBusy].contains(error.code) {
            return try file.melodies.hear(id)
        }
    }
}
