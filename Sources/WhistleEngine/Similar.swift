import WhistleModel
import WhistleSystem

// Whistles that hold one tune are no rivals, so each is judged by itself.
extension Engine {
    /// From this probability on, a whistle is said to hold the tune.
    package static let similarScore: Double = 0.5

    /// The library's whistles that hold the tune of a query, best first.
    package func whistles(similarTo query: Query) throws -> [SimilarWhistles.Entry] {
        guard let melody = query.melody else { return [] }
        // The tune may lie anywhere in a long query, so each part of that is asked by itself.
        let parts: [Melody] =
            melody.length > Melody.openingSeconds ? melody.phrases.map(melody.part) : [melody.opening()]
        let queries: [Query] = parts.map { Query(melody: $0, for: .similar, from: query.origin) }
        return Self.listed(among: try queries.flatMap { try fusion.entries(for: evidence(for: $0)) })
    }

    /// Those that are said to hold the tune, best first.
    ///
    /// Minutes of other tunes make a true match look like chance, and nobody would find it there by ear. So when there is
    /// no such whistle, a best guess that lies deep in a memo is listed.
    package static func listed(among entries: [SimilarWhistles.Entry]) -> [SimilarWhistles.Entry] {
        let ranked: [SimilarWhistles.Entry] = entries.sorted { $0.score > $1.score }.firstOfEach(\.whistleID)
        guard let best = ranked.first, best.score < similarScore else {
            return ranked.filter { $0.score >= similarScore }
        }
        return best.at > Melody.openingSeconds && best.score >= tuned.similar.guessedScore ? [best] : []
    }

    /// The whistles that hold one tune, in order, for each tune that two or more hold. `melodies` are the library's own.
    ///
    /// Each is aligned only with the few whose outlines are nearest to its own.
    package func groups(of melodies: [Whistle.ID: [UInt8]]) -> [[Whistle.ID]] {
        let found: [Pairing] = melodies.keys.sorted().flatMapInBatches(of: 4, perCore: 4) { ids in
            ids.flatMap { id in
                let melody: Melody? = melodies[id].flatMap(Melody.init(encoded:))?.opening()
                let others: [Evidence]? = try? evidence(for: Query(melody: melody, for: .neighbours, from: id))
                return fusion.entries(for: others ?? []).map { Pairing(a: id, b: $0.whistleID, score: $0.score) }
            }
        }
        let byPair: [[Whistle.ID]: Double] = Dictionary(found.map { ([$0.a, $0.b], $0.score) }) { first, _ in first }
        let mutual: [Pairing] = found.compactMap { pairing in
            let back: Double? = byPair[[pairing.b, pairing.a]]
            let mean: Double = (pairing.score + (back ?? 0)) / 2
            let isRepeat: Bool = back != nil && pairing.a > pairing.b
            return isRepeat || mean < tuned.similar.pairedScore ? nil : Pairing(a: pairing.a, b: pairing.b, score: mean)
        }
        return Pairing.groups(of: mutual)
    }
}

extension Fusion {
    /// Each whistle among the evidence for one query, with the probability that it holds the tune.
    package func entries(for all: [Evidence]) -> [SimilarWhistles.Entry] {
        zip(all, probabilities(ofEach: all)).compactMap { evidence, score in
            guard evidence.isSufficient, case .whistle(let id) = evidence.item else { return nil }
            return SimilarWhistles.Entry(whistleID: id, score: score, at: evidence.at)
        }
    }
}

/// Two whistles that seem to hold the same tune.
private struct Pairing {
    /// A whistle finds only so many of its like, however many there are.
    private static let expectedPairings: Int = 5
    /// Two groups are one when they have this share of the pairings that one group would have. So a whistle that is a
    /// little like two tunes does not join them.
    private static let leastShare: Float = 0.35

    let a: Whistle.ID
    let b: Whistle.ID
    let score: Double

    /// Joins whistles into groups, by the strongest pairings first. Both are in order.
    static func groups(of pairings: [Pairing]) -> [[Whistle.ID]] {
        var neighbours: [Whistle.ID: [Whistle.ID]] = [:]
        for pairing in pairings {
            neighbours[pairing.a, default: []].append(pairing.b)
            neighbours[pairing.b, default: []].append(pairing.a)
        }
        // A group is known by one of its whistles.
        var group: [Whistle.ID: Whistle.ID] = Dictionary(uniqueKeysWithValues: neighbours.keys.map { ($0, $0) })
        var members: [Whistle.ID: [Whistle.ID]] = group.mapValues { [$0] }
        for pairing in pairings.sorted(by: { $0.score > $1.score }) {
            guard let one = group[pairing.a], let other = group[pairing.b], one != other else { continue }
            let isSmaller: Bool = members[one, default: []].count < members[other, default: []].count
            let smaller: Whistle.ID = isSmaller ? one : other
            let larger: Whistle.ID = isSmaller ? other : one
            let moving: [Whistle.ID] = members[smaller, default: []]
            let crossing: Int = moving.reduce(0) { $0 + neighbours[$1, default: []].count { group[$0] == larger } }
            let expected: Int = moving.count * min(expectedPairings, members[larger, default: []].count)
            guard Float(crossing) >= leastShare * Float(expected) else { continue }
            for id in moving { group[id] = larger }
            members[larger, default: []] += moving
            members[smaller] = nil
        }
        return members.values.filter { $0.count > 1 }.map { $0.sorted() }.sorted { $0.lexicographicallyPrecedes($1) }
    }
}
