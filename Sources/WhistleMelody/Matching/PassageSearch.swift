import WhistleSystem

/// Finds the lines that fit one passage, in three stages that each look harder at fewer of them.
struct PassageSearch: Sendable {
    /// The second stage sees this many hits out of as many as the passage has ticks, about one in thirty. A short
    /// passage says less and costs less to align, so it gets more. A longer shortlist gains next to nothing.
    private static let hitsPerPassageLength: Int = 8
    private static let shortestPassage: Int = 110
    private static let fewestShortlisted: Int = 96
    /// The last stage sees this many lines of each kind, or one in `shortlistedPerFinalist` if that is more.
    private static let fewestFinalists: Int = 56
    private static let shortlistedPerFinalist: Int = 10
    /// A line that costs this share of its rivals has run away with it, and half the usual work confirms that.
    private static let runawayShare: Float = 0.68

    let passage: Passage
    let table: LineTable

    /// The best alignment of each line that reached the last stage, cheapest first.
    func finalists() -> [Candidate] {
        let hits: [OutlineScan.Hit] = OutlineScan(passage).hits(in: table)
        let finalists: [Candidate] = LineTable.Kind.allCases.flatMap { survivors(of: shortlist(hits, of: $0)) }
        let fine: [Candidate] = finalists.flatMapInBatches(of: 7, perCore: 14) { candidates in
            var stage: FineStage = FineStage(passage: passage, table: table)
            return candidates.compactMap { stage.align($0) }
        }
        return bestOfEachLine(fine)
    }

    /// The lines of a shortlist that go on to the last stage.
    private func survivors(of shortlist: [OutlineScan.Hit]) -> [Candidate] {
        let split: Int = shortlist.count / 2
        let first: [Candidate] = bestOfEachLine(alignRoughly(shortlist[..<split]))
        let places: Int = max(Self.fewestFinalists, shortlist.count / Self.shortlistedPerFinalist)
        if !table.hasDecoys, first.count > places / 2,
            first[0].alignment.cost < Self.runawayShare * first[places / 4].alignment.cost
        {
            return Array(first.prefix(places / 2))
        }
        return Array(bestOfEachLine(first + alignRoughly(shortlist[split...])).prefix(places))
    }

    private func alignRoughly(_ hits: ArraySlice<OutlineScan.Hit>) -> [Candidate] {
        Array(hits).flatMapInBatches(of: 12, perCore: 36) { hits in
            var stage: RoughStage = RoughStage(passage: passage, table: table)
            return hits.compactMap { stage.align($0) }
        }
    }

    /// The best hits of one kind, best first. The cutoff is found by counting scores instead of sorting them all.
    private func shortlist(_ hits: [OutlineScan.Hit], of kind: LineTable.Kind) -> [OutlineScan.Hit] {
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
        return reaching.filter { $0.score > cutoff }.sorted { $0.score > $1.score }
            + reaching.filter { $0.score == cutoff }.prefix(places)
    }

    private func bestOfEachLine(_ candidates: [Candidate]) -> [Candidate] {
        var seen: Set<Int> = []
        return candidates.indices.sorted { candidates[$0].alignment.cost < candidates[$1].alignment.cost }
            .filter { seen.insert(candidates[$0].item).inserted }.map { candidates[$0] }
    }
}
