import WhistleSystem

/// Recordings that are compared with each other, to find those that hold the same tune, whatever it is called.
///
/// The bars were set on 400 real hums of 48 songs; docs/benchmarks.md has what they give.
package struct MelodyPile: Sendable {
    /// How far a recording in a small pile must fit better than the decoys do, to hold the same tune.
    private static let leastStrength: Float = 0.5
    /// And how much further for each doubling of the pile beyond `smallPile`, since each is a chance to be wrong.
    private static let strengthPerDoubling: Float = 0.025
    private static let smallPile: Int = 8
    /// What a recording counts as in the search for another when it was not even a finalist.
    private static let unfound: Float = 0.3

    private var lines: LineCollection = LineCollection(.recording)
    private var melodies: [Int64: [UInt8]] = [:]

    package init() {}

    /// Adds the bytes of `Melody.encoded`. Damaged bytes are passed over.
    package mutating func add(_ id: Int64, encoded: UnsafeRawBufferPointer) {
        lines.add(id, lines: IndexFormat.decode(encoded) ?? [])
        melodies[id] = Array(encoded)
    }

    /// The recordings that hold the tune of `query`, best first, each with a score from 0 to 1.
    package func similar(to query: Melody, excluding: Int64?) -> [(id: Int64, score: Double)] {
        strengths(of: query, excluding: excluding, effort: .similar).filter { $0.strength >= bar }
            .map { ($0.id, RankedMatch.score(strength: $0.strength - Self.unfound)) }
    }

    /// The recordings that hold one tune, in order, for each tune that two or more hold.
    ///
    /// Each recording is aligned only with the few whose outlines are nearest to its own.
    package func groups() -> [[Int64]] {
        let found: [(SIMD2<Int64>, Float)] = melodies.keys.sorted().flatMapInBatches(of: 4, perCore: 4) { ids in
            ids.flatMap { id in
                let query: Melody? = melodies[id].flatMap(Melody.init(encoded:))?.opening()
                let others: [(id: Int64, strength: Float)] =
                    query.map { strengths(of: $0, excluding: id, effort: .neighbours) } ?? []
                return others.map { (SIMD2(id, $0.id), $0.strength) }
            }
        }
        let byPair: [SIMD2<Int64>: Float] = Dictionary(found) { first, _ in first }
        let pairings: [Pairing] = found.compactMap { pair, strength in
            let back: Float? = byPair[SIMD2(pair.y, pair.x)]
            let mean: Float = (strength + (back ?? Self.unfound)) / 2
            let isRepeat: Bool = back != nil && pair.x > pair.y
            return isRepeat || mean < bar ? nil : Pairing(a: pair.x, b: pair.y, strength: mean)
        }
        return Pairing.groups(of: pairings)
    }

    private var bar: Float {
        let doublings = Float.log2(Float(max(Self.smallPile, melodies.count)) / Float(Self.smallPile))
        return Self.leastStrength + Self.strengthPerDoubling * doublings
    }

    private func strengths(
        of query: Melody, excluding: Int64?, effort: Search.Reading
    ) -> [(id: Int64, strength: Float)] {
        guard query.isSubstantial, !lines.isEmpty else { return [] }
        let search = Search(
            query: query, collections: [lines, Decoys.all], excluding: excluding.map { .whistle($0) })
        // Only a search of stored tunes reads anything, and so can fail.
        return ((try? search.evidence(effort)) ?? []).compactMap { evidence in
            if case .whistle(let id) = evidence.entry { (id, evidence.strength) } else { nil }
        }
    }
}
