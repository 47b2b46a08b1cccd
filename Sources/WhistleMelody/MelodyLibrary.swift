import Glibc

/// Written tunes and recordings that a melody can be matched against.
///
/// Filling a library is little more than copying its bytes, so it can be built afresh for every query.
package struct MelodyLibrary: Sendable {
    package enum Entry: Hashable, Sendable {
        case tune(Int64)
        case whistle(Int64)
    }

    /// The lead over the nearest other melody that makes a match confident.
    private static let confidentLead: Float = 0.17

    private var catalog: Catalog = Catalog()

    package init() {}

    /// Adds the bytes of `TuneIndex.encode` or `Melody.encoded`. Damaged bytes are passed over.
    package mutating func add(_ entry: Entry, encoded: UnsafeRawBufferPointer) {
        catalog.add(entry, encoded: encoded)
    }

    package var isEmpty: Bool { catalog.items.isEmpty }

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
        let (ranked, catalog): ([Evidence], Catalog) = search(for: query, excluding: excluding)
        var matches: [RankedMatch] = []
        var songs: Set<String> = []
        var rival: Evidence? = nil
        for (place, evidence) in ranked.enumerated() {
            guard rival == nil || matches.count < limit else { break }
            if let entry = evidence.entry {
                guard songs.insert(try song(entry)).inserted else { continue }
                matches.append(Self.match(for: entry, with: evidence, in: catalog))
            }
            if rival == nil, place > 0, !ranked[0].isSameMelody(as: evidence) { rival = evidence }
        }
        let isConfident: Bool = ranked.first.map { $0.entry != nil && Self.leads($0, over: rival) } ?? false
        return Ranking(matches: Array(matches.prefix(max(0, limit))), isConfident: isConfident)
    }

    /// The recordings that are confidently the same tune as `query`, best first.
    package func soundalikes(of query: Melody) -> [Entry] {
        let ranked: [Evidence] = search(for: query, excluding: nil).ranked
        return ranked.compactMap { evidence in
            guard case .whistle = evidence.entry else { return nil }
            let rival: Evidence? = ranked.first { $0.entry == nil }
            return Self.leads(evidence, over: rival) ? evidence.entry : nil
        }
    }

    private func search(for query: Melody, excluding: Entry?) -> (ranked: [Evidence], catalog: Catalog) {
        var catalog: Catalog = catalog
        if let excluding { catalog.remove(excluding) }
        guard !catalog.items.isEmpty else { return ([], catalog) }
        Decoys.fill(&catalog)
        return (Evidence.gather(for: Passage.passages(of: query), in: catalog), catalog)
    }

    private static func leads(_ evidence: Evidence, over rival: Evidence?) -> Bool {
        evidence.strength - (rival?.strength ?? 0) >= confidentLead
    }

    private static func match(for entry: Entry, with evidence: Evidence, in catalog: Catalog) -> RankedMatch {
        let at: Double? = evidence.opening.map { fit in
            IndexFormat.seconds(
                atTick: fit.candidate.alignment.ticks.lowerBound, of: catalog.items[fit.candidate.item].layout,
                in: catalog.bytes)
        }
        return RankedMatch(entry: entry, score: 1 / (1 + exp(1 - 5 * Double(evidence.strength))), at: at ?? 0)
    }
}
