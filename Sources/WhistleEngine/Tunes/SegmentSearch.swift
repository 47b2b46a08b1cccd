import WhistleSystem

/// Finds the lines of a collection that fit one segment, in three stages that each look harder at fewer of them.
struct SegmentSearch: Sendable {
    /// How hard a search looks.
    struct Effort: Sendable {
        /// A collection of more steps than this gets a coarse scan.
        var mostFineSteps: Int
        /// The most hits that the second stage sees, and the most lines that the last does.
        var mostHits: Int
        var mostFinalists: Int
        /// Chance is judged from this place among the written lines, which is past most copies of one song.
        var chanceRank: Int = 36
        /// Whether one line that is far ahead is all that is wanted.
        var stopsAtClearFit: Bool = false
    }

    /// Steps, about 12,000 tunes. In a larger collection the scan is most of the time, and worth cutting short.
    static let largeCollection: Int = 2_000_000
    /// A coarse scan finds a line only when it fits clearly, and then ranks it high.
    private static let mostCoarseHits: Int = 100
    private static let mostCoarseFinalists: Int = 16
    /// The second stage sees a hit for this many steps of a collection, and the last a line for this many hits.
    private static let stepsPerHit: Int = 900
    private static let hitsPerFinalist: Int = 6
    private static let fewestHits: Int = 96
    private static let fewestFinalists: Int = 56
    /// Beside a clear fit, only enough to judge chance by.
    private static let finalistsOfClearFit: Int = 24
    /// So many of the best are aligned a second time.
    private static let refinedFinalists: Int = 40

    let segment: Segment
    let effort: Effort

    /// The best alignment of each line that reached the last stage.
    func finalists(in collection: LineCollection, excluding: Int64?) throws -> [Candidate] {
        let steps: Int = collection.stepCount
        let isCoarse: Bool = steps > effort.mostFineSteps
        let count: Int = min(
            isCoarse ? Self.mostCoarseHits : effort.mostHits, max(Self.fewestHits, steps / Self.stepsPerHit))
        let hits: [Hit] = OutlineScan(segment, isCoarse: isCoarse, isPruned: steps > Self.largeCollection)
            .hits(in: collection.sources, count: count)
        var rough: [Candidate] = try alignRoughly(hits.prefix(Self.fewestHits), in: collection, excluding: excluding)
        var places: Int = min(
            isCoarse ? Self.mostCoarseFinalists : effort.mostFinalists,
            max(Self.fewestFinalists, count / Self.hitsPerFinalist))
        if effort.stopsAtClearFit, count > Self.fewestHits, Self.hasClearFit(rough) {
            places = Self.finalistsOfClearFit
        } else {
            rough += try alignRoughly(hits.dropFirst(Self.fewestHits), in: collection, excluding: excluding)
        }
        let fine: [Candidate] = Self.bestOfEachLine(rough, count: places)
            .flatMapInBatches(of: 14, perCore: 28) { candidates in
                var stage = FineStage(segment: segment)
                return candidates.compactMap { stage.align($0) }
            }
        let ranked: [Candidate] = Self.bestOfEachLine(fine, count: places)
        return Array(ranked.prefix(Self.refinedFinalists)).flatMapInBatches(of: 10, perCore: 20) { candidates in
            var stage = FineStage(segment: segment)
            return candidates.map { stage.refine($0) }
        } + ranked.dropFirst(Self.refinedFinalists)
    }

    /// A hit whose line has gone since it was packed is left out.
    private func alignRoughly(_ hits: ArraySlice<Hit>, in collection: LineCollection, excluding: Int64?) throws
        -> [Candidate]
    {
        let lines: [Int64: [Line]] = try collection.lines(of: Set(hits.map(\.owner).filter { $0 != excluding }))
        return Array(hits).flatMapInBatches(of: 48, perCore: 48) { [kind = collection.kind] hits in
            (kind == .whistle ? [false, true] : [false]).flatMap { isPartial -> [Candidate] in
                var stage = RoughStage(segment: segment, partial: isPartial)
                return hits.compactMap { hit -> Candidate? in
                    guard let own = lines[hit.owner], hit.line < own.count else { return nil }
                    let source = Source(kind: kind, owner: hit.owner, number: hit.line, line: own[hit.line])
                    return stage.align(hit, on: source).flatMap { $0.isPartial || !isPartial ? $0 : nil }
                }
            }
        }
    }

    /// Whether one line is so far ahead of the tenth that the scan's lesser hits would change nothing.
    private static func hasClearFit(_ candidates: [Candidate]) -> Bool {
        let costs: [Float] = bestOfEachLine(candidates, count: 10).map(\.alignment.cost)
        return costs.first ?? 0 < tuned.lineSearch.clearShare * (costs.last ?? 0)
    }

    /// A line's best partial fit is kept beside its best whole one, since only their strengths can be compared.
    private static func bestOfEachLine(_ candidates: [Candidate], count: Int) -> [Candidate] {
        let costs: [Float] = candidates.map(\.alignment.cost)
        var seen: Set<SIMD2<Int64>> = []
        var best: [Candidate] = []
        for index in costs.indices.sorted(by: { costs[$0] < costs[$1] }) where best.count < count {
            let own: Candidate = candidates[index]
            let line: SIMD2<Int64> = [own.source.owner, Int64(2 * own.source.number + (own.isPartial ? 1 : 0))]
            if seen.insert(line).inserted { best.append(own) }
        }
        return best
    }
}
