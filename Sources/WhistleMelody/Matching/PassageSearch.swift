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
            return ranked.prefix(max(kind == .recording ? 24 : 70, ranked.count / 16))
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
            var places: Int = max(96, Int(2.5 * Double(rivals.count).squareRoot()))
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
        let slack: Int = 6
        let item: Catalog.Item = catalog.items[hit.item]
        let excerpt: Excerpt = Excerpt(
            of: item, in: catalog, ticks: hit.end - length * 18 / 10..<hit.end + slack * Passage.roughTicksPerRow,
            ticksPerColumn: Float(Passage.roughTicksPerRow), costs: .rough)
        let columns: Range<Int> = excerpt.columns.indices
        let likely: Range<Int> = (excerpt.column(atTick: hit.end - length)..<excerpt.column(atTick: hit.end))
            .clamped(to: columns)
        guard !likely.isEmpty else { return nil }
        let key: Int = excerpt.columns[likely].reduce(0) { $0 + Int($1.pitch) } / likely.count
        let alignment: Alignment? = aligner.align(with: excerpt, key: key) { row in
            // The path leads to the hit, unless the line ends there and the passage goes on.
            guard !excerpt.holdsEnd else { return columns }
            let toGo: Int = passage.roughRows.count - 1 - row
            return columns.count - 2 * slack - toGo * 9 / 5..<columns.count - toGo / 2
        }
        return alignment.map { Candidate(item: hit.item, alignment: $0) }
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
        var excerpt: Excerpt = Excerpt(
            of: catalog.items[candidate.item], in: catalog,
            ticks: start - slack..<start + Int(Float(passage.tickCount) * tempo) + slack,
            ticksPerColumn: ticksPerColumn, costs: .fine)
        let (span, centre): (Float, Float) = intervalScale(of: rough)
        excerpt.scaleIntervals(by: span, around: centre)
        let diagonal: Int = excerpt.column(atTick: start)
        guard
            var fine = aligner.align(
                with: excerpt, key: rough.key, band: { diagonal + $0 - reach..<diagonal + $0 + reach + 1 })
        else { return nil }
        fine.cost *= expf(0.4 * logf(tempo) * logf(tempo) + 0.3 * abs(logf(span)))
        return Candidate(item: candidate.item, alignment: fine)
    }

    /// How wide the passage's intervals are beside the line's, and the line's mean pitch. Many people flatten leaps.
    private func intervalScale(of rough: Alignment) -> (scale: Float, centre: Float) {
        var sums: (weight: Float, line: Float, own: Float) = (0, 0, 0)
        for (row, pitch) in zip(passage.roughRows[rough.rows], rough.pitches) {
            let weight: Float = Float(row.weight)
            sums = (sums.weight + weight, sums.line + weight * Float(pitch), sums.own + weight * Float(row.pitch))
        }
        let means: (line: Float, own: Float) = (sums.line / sums.weight, sums.own / sums.weight)
        var spreads: (line: Float, own: Float) = (1, 1)
        for (row, pitch) in zip(passage.roughRows[rough.rows], rough.pitches) {
            spreads.line += Float(row.weight) * abs(Float(pitch) - means.line)
            spreads.own += Float(row.weight) * abs(Float(row.pitch) - means.own)
        }
        return (powf(spreads.own / spreads.line, 0.8).clamped(to: 0.65...1.15), means.line)
    }
}
