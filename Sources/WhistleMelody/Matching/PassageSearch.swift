import Glibc

/// Finds the lines that fit one passage, in three stages that each look harder at fewer of them.
struct PassageSearch: Sendable {
    struct Candidate: Sendable {
        var item: Int
        var alignment: Alignment
    }

    let passage: Passage
    let catalog: Catalog

    /// The best alignment of each line that reached the last stage, cheapest first.
    func finalists() -> [Candidate] {
        let hits: [OutlineScan.Hit] = shortlist(OutlineScan(outline: passage.outline).hits(in: catalog))
        let rough: [Candidate] = hits.flatMapInParallel(batchesOf: 48) { hits in
            var aligner: Aligner = Aligner(rows: passage.roughRows, costs: .rough)
            return hits.compactMap { alignRoughly($0, with: &aligner) }
        }
        let best: [Candidate] = Catalog.Kind.allCases.flatMap { kind in
            let ranked: [Candidate] = bestOfEachLine(rough.filter { catalog.items[$0.item].kind == kind })
            return ranked.prefix(max(kind == .recording ? 24 : 40, ranked.count / 16))
        }
        let fine: [Candidate] = best.flatMapInParallel(batchesOf: 16) { candidates in
            var aligner: Aligner = Aligner(rows: passage.fineRows, costs: .fine)
            return candidates.compactMap { alignFinely($0, with: &aligner) }
        }
        return bestOfEachLine(fine)
    }

    /// The best hits of each kind. Their number grows with the square root of the library.
    private func shortlist(_ hits: [OutlineScan.Hit]) -> [OutlineScan.Hit] {
        Catalog.Kind.allCases.flatMap { kind in
            let rivals: [OutlineScan.Hit] = hits.filter { catalog.items[$0.item].kind == kind }
            var places: Int = max(96, Int(4 * Double(rivals.count).squareRoot()))
            var counts: [Int] = Array(repeating: 0, count: 256)
            for hit in rivals {
                counts[Int(hit.score)] += 1
            }
            var cutoff: Int = 255
            while cutoff > 0, counts[cutoff] < places {
                places -= counts[cutoff]
                cutoff -= 1
            }
            return rivals.filter { $0.score > cutoff } + rivals.filter { $0.score == cutoff }.prefix(places)
        }
    }

    private func bestOfEachLine(_ candidates: [Candidate]) -> [Candidate] {
        var seen: Set<Int> = []
        return candidates.indices.sorted { candidates[$0].alignment.cost < candidates[$1].alignment.cost }
            .filter { seen.insert(candidates[$0].item).inserted }.map { candidates[$0] }
    }

    /// Finds the key and the tempo near a hit.
    private func alignRoughly(_ hit: OutlineScan.Hit, with aligner: inout Aligner) -> Candidate? {
        let length: Int = passage.tickCount
        let item: Catalog.Item = catalog.items[hit.item]
        let excerpt: Excerpt = Excerpt(
            of: item, in: catalog, ticks: hit.end - length * 18 / 10..<hit.end + length * 3 / 10 + 8,
            ticksPerColumn: Float(Passage.roughTicksPerRow), costs: .rough)
        let columns: Range<Int> = excerpt.columns.indices
        let likely: Range<Int> = (excerpt.column(atTick: hit.end - length)..<excerpt.column(atTick: hit.end))
            .clamped(to: columns)
        guard !likely.isEmpty else { return nil }
        let key: Int = excerpt.columns[likely].reduce(0) { $0 + Int($1.pitch) } / likely.count
        return aligner.align(with: excerpt, key: key) { _ in columns }.map { Candidate(item: hit.item, alignment: $0) }
    }

    /// Aligns again with the line brought to the passage's tempo, so that only uneven timing costs anything.
    private func alignFinely(_ candidate: Candidate, with aligner: inout Aligner) -> Candidate? {
        let rough: Alignment = candidate.alignment
        let tempo: Float = (Float(rough.ticks.count) / Float(rough.rows.count * Passage.roughTicksPerRow))
            .clamped(to: 0.35...2.5)
        let ticksPerColumn: Float = tempo * Float(Passage.fineTicksPerRow)
        let start: Int = rough.ticks.lowerBound - Int(Float(rough.rows.lowerBound * Passage.roughTicksPerRow) * tempo)
        let reach: Int = 14
        let slack: Int = Int(Float(reach) * ticksPerColumn)
        let excerpt: Excerpt = Excerpt(
            of: catalog.items[candidate.item], in: catalog,
            ticks: start - slack..<start + Int(Float(passage.tickCount) * tempo) + slack,
            ticksPerColumn: ticksPerColumn, costs: .fine)
        let diagonal: Int = excerpt.column(atTick: start)
        guard
            var fine = aligner.align(
                with: excerpt, key: rough.key, band: { diagonal + $0 - reach..<diagonal + $0 + reach + 1 })
        else { return nil }
        fine.cost *= expf(0.1 * logf(tempo) * logf(tempo))
        return Candidate(item: candidate.item, alignment: fine)
    }
}
