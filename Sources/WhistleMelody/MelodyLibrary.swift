import WhistleSystem

/// Written tunes and recordings that a melody can be matched against.
///
/// Filling a library is little more than copying its bytes, so it can be built afresh for every query.
package struct MelodyLibrary: Sendable {
    package enum Entry: Hashable, Sendable {
        case tune(Int64)
        case whistle(Int64)
    }

    /// How far a recording must lead the best decoy to sound like a query, when it is the only one.
    private static let soundalikeLead: Float = 0.3
    /// And how much further for each doubling of the recordings, each of which is a chance to be wrong.
    private static let leadPerDoubling: Float = 0.02

    private var table: LineTable = LineTable()

    package init() {}

    /// Adds the bytes of `TuneIndex.encode` or `Melody.encoded`. Damaged bytes are passed over.
    package mutating func add(_ entry: Entry, encoded: UnsafeRawBufferPointer) {
        table.add(entry, encoded: encoded)
    }

    package var isEmpty: Bool { table.items.isEmpty }

    /// Ranks songs for a melody, in any key and tempo and from anywhere in them.
    ///
    /// - Parameters:
    ///   - limit: The most matches to give. Only finalists are ranked, so a large limit gives a few dozen. It has no
    ///     bearing on confidence.
    ///   - excluding: An entry that must not match, such as the query's own.
    ///   - song: A key that is equal for entries of the same song. It is called on this thread, for finalists only.
    package func identify(
        _ query: Melody, limit: Int, excluding: Entry?, song: (Entry) throws -> String
    ) rethrows -> Ranking {
        guard let table = searchable(excluding: excluding) else { return Ranking(matches: [], isConfident: false) }
        let verdict: Verdict = try Verdict(for: query, in: table, song: song)
        var matches: [RankedMatch] = []
        var songs: Set<String> = []
        for evidence in verdict.ranked where matches.count < limit {
            guard let entry = evidence.entry, songs.insert(try song(entry)).inserted else { continue }
            matches.append(Self.match(for: entry, with: evidence, in: table))
        }
        return Ranking(matches: matches, isConfident: verdict.isConfident)
    }

    /// The recordings that are confidently the same tune as `query`, best first.
    package func soundalikes(of query: Melody) -> [Entry] {
        guard query.isSubstantial, let searched = searchable(excluding: nil) else { return [] }
        let ranked: [Evidence] = Evidence.gather(for: Passage.passages(of: query, tempo: 1), in: searched)
        let decoy: Float = ranked.first { $0.entry == nil }?.strength ?? 0
        let needed: Float =
            max(0, decoy) + Self.soundalikeLead + Self.leadPerDoubling * Float.log2(Float(table.items.count))
        return ranked.compactMap { evidence in
            guard case .whistle = evidence.entry, evidence.strength >= needed else { return nil }
            return evidence.entry
        }
    }

    /// The table with its decoys, or nil if there is nothing to search.
    private func searchable(excluding: Entry?) -> LineTable? {
        var table: LineTable = table
        if let excluding { table.remove(excluding) }
        guard !table.items.isEmpty else { return nil }
        Decoys.fill(&table)
        return table
    }

    private static func match(for entry: Entry, with evidence: Evidence, in table: LineTable) -> RankedMatch {
        let at: Double? = evidence.opening.map { fit in
            IndexFormat.seconds(
                atTick: fit.candidate.alignment.ticks.lowerBound, of: table.items[fit.candidate.item].layout,
                in: table.bytes)
        }
        return RankedMatch(entry: entry, strength: evidence.strength, at: at ?? 0)
    }
}
