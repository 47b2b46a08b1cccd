/// Finds the lines that fit one passage, in three stages that each look harder at fewer of them.
struct PassageSearch: Sendable {
    /// The second stage sees this many hits out of as many as the passage has ticks, about one in thirty. A short passage
    /// says less and costs less to align, so it gets more. Doubling the shortlist names no more real hums.
    private static let hitsPerPassageLength: Int = 8
    private static let shortestPassage: Int = 110
    private static let fewestShortlisted: Int = 96
    /// The last stage sees this many lines of each kind, or one in `shortlistedPerFinalist` if that is more.
    private static let fewestFinalists: Int = 56
    private static let shortlistedPerFinalist: Int = 8

    let passage: Passage
    let catalog: Catalog

    /// The best alignment of each line that reached the last stage, cheapest first.
    func finalists() -> [Candidate] {
        let hits: [OutlineScan.Hit] = OutlineScan(passage).hits(in: catalog)
        let shortlisted: [OutlineScan.Hit] = Catalog.Kind.allCases.flatMap { shortlist(hits, of: $0) }
        let rough: [Candidate] = shortlisted.flatMapInParallel(batchesOf: 24) { hits in
            var stage: RoughStage = RoughStage(passage: passage, catalog: catalog)
            return hits.compactMap { stage.align($0) }
        }
        let finalists: [Candidate] = Catalog.Kind.allCases.flatMap { kind in
            let ranked: [Candidate] = bestOfEachLine(rough.filter { catalog.items[$0.item].kind == kind })
            return ranked.prefix(max(Self.fewestFinalists, ranked.count / Self.shortlistedPerFinalist))
        }
        let fine: [Candidate] = finalists.flatMapInParallel(batchesOf: 16) { candidates in
            var stage: FineStage = FineStage(passage: passage, catalog: catalog)
            return candidates.compactMap { stage.align($0) }
        }
        return bestOfEachLine(fine)
    }

    /// The best hits of one kind, picked by counting scores instead of sorting.
    private func shortlist(_ hits: [OutlineScan.Hit], of kind: Catalog.Kind) -> [OutlineScan.Hit] {
        var counts: [Int] = Array(repeating: 0, count: 256)
        for hit in hits where hit.kind == kind {
            counts[Int(hit.score)] += 1
        }
        let share: Int = max(Self.shortestPassage, passage.tickCount) / Self.hitsPerPassageLength
        var places: Int = max(Self.fewestShortlisted, counts.reduce(0, +) / share)
        var cutoff: Int = 255
        while cutoff > 0, counts[cutoff] < places {
            places -= counts[cutoff]
            cutoff -= 1
        }
        let reaching: [OutlineScan.Hit] = hits.filter { $0.score >= cutoff && $0.kind == kind }
        return reaching.filter { $0.score > cutoff } + reaching.filter { $0.score == cutoff }.prefix(places)
    }

    private func bestOfEachLine(_ candidates: [Candidate]) -> [Candidate] {
        var seen: Set<Int> = []
        return candidates.indices.sorted { candidates[$0].alignment.cost < candidates[$1].alignment.cost }
            .filter { seen.insert(candidates[$0].item).inserted }.map { candidates[$0] }
    }
}
