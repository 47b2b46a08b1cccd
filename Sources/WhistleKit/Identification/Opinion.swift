import WhistleModel
import WhistleNotation

/// What one search makes of a melody. The search of music and that of tunes and whistles give strengths on one scale.
struct Opinion {
    struct Candidate {
        let match: Match
        /// About 0.1 for the best chance fit in what was searched, and 0.4 or more for a good match.
        let strength: Float
        /// Two candidates that share one are the same song.
        private let keys: Set<String>

        init(_ match: Match, strength: Float) {
            self.match = match
            self.strength = strength
            // A whistle that was solved by a suggestion of a song has its full title.
            let titles: Set<String> = [
                match.title, match.fullTitle, match.songID == nil ? match.title : match.title.withoutEdition,
            ]
            keys = Set(titles.compactMap(\.songKey))
        }

        func isSameSong(as other: Candidate) -> Bool { !keys.isDisjoint(with: other.keys) }
    }

    static let none: Opinion = Opinion(candidates: [], isConfident: false)

    /// How far a confident match must also lead whatever else the other search found.
    private static let leadOverOther: Float = 0.1
    /// Two searches that put the same song first are trusted when each finds at least this, which is past chance.
    private static let agreedStrength: Float = 0.2

    /// Strongest first.
    let candidates: [Candidate]
    /// Whether the first stands far enough above the rest to be trusted.
    let isConfident: Bool

    var identification: Identification { Identification(isConfident: isConfident, matches: candidates.map(\.match)) }

    func prefix(_ count: Int) -> Opinion {
        Opinion(candidates: Array(candidates.prefix(count)), isConfident: isConfident)
    }

    /// One list, in which a song that both found comes once.
    func merged(with other: Opinion) -> Opinion {
        guard let own = candidates.first else { return other }
        guard let theirs = other.candidates.first else { return self }
        guard own.strength >= theirs.strength else { return other.merged(with: self) }
        let kept: [Candidate] =
            candidates.filter { own in
                !other.candidates.contains { $0.isSameSong(as: own) && $0.strength > own.strength }
            }
            + other.candidates.filter { theirs in
                !candidates.contains { $0.isSameSong(as: theirs) && $0.strength >= theirs.strength }
            }
        // What both searches are sure of is one melody, even under two titles.
        let isTrusted: Bool =
            own.isSameSong(as: theirs)
            ? isConfident || other.isConfident || theirs.strength >= Self.agreedStrength
            : isConfident && (other.isConfident || own.strength - theirs.strength >= Self.leadOverOther)
        return Opinion(candidates: kept.sorted { $0.strength > $1.strength }, isConfident: isTrusted)
    }
}

extension String {
    /// What titles of one song share; nil for one such as "Reel" or "Track 1", which many songs have.
    var songKey: String? {
        let letters: String = foldedLetters
        return letters.isEmpty || TuneTitle.isGeneric(self) ? nil : letters
    }

    /// `Yesterday` for `Yesterday (Live)` and `Yesterday - Remastered 2009`.
    var withoutEdition: String {
        let ends: [Index] = [" (", " [", " - "].compactMap { firstRange(of: $0)?.lowerBound }
        return String(self[..<(ends.min() ?? endIndex)])
    }
}
