/// The finalists for a query at one guess of its tempo, and how far the best of them leads.
struct Verdict {
    /// The lead over the nearest other melody that makes a match confident. Of queries whose song is missing from a
    /// small library, about one in a hundred finds such a lead.
    private static let confidentLead: Float = 0.24
    /// The same for a tune in a large library, which holds close relatives of many songs that it lacks. There about
    /// one in twenty-five does.
    private static let leadAmongManyTunes: Float = 0.35
    /// A written tune that lacks some of the query may be such a relative. It needs this much more lead for each
    /// part that it lacks, up to `largestDoubt`.
    private static let doubtPerOverhang: Float = 3
    private static let largestDoubt: Float = 0.2
    /// A query that fits nothing well is read again as this much faster and slower than it seemed.
    private static let otherHastes: [Double] = [1.6, 0.65]
    /// What such a reading must make up for, since each gives chance another try.
    private static let hasteHandicap: Float = 0.05

    /// Strongest first, decoys included.
    let ranked: [Evidence]
    /// Whether the first of `ranked` is a real entry, far enough ahead of every other song and melody.
    let isConfident: Bool
    private let handicap: Float

    /// The first confident verdict, or else the strongest.
    static func reach(for query: Melody, in catalog: Catalog, song: (MelodyLibrary.Entry) throws -> String) rethrows
        -> Verdict
    {
        var best: Verdict = try Verdict(query, haste: 1, in: catalog, song: song)
        for haste in otherHastes where !best.isConfident && best.strength < 0.35 {
            let other: Verdict = try Verdict(query, haste: haste, in: catalog, song: song)
            if other.strength > best.strength { best = other }
        }
        return best
    }

    private var strength: Float { (ranked.first?.strength ?? 0) - handicap }

    private init(_ query: Melody, haste: Double, in catalog: Catalog, song: (MelodyLibrary.Entry) throws -> String)
        rethrows
    {
        let ranked: [Evidence] = Evidence.gather(for: Passage.passages(of: query, haste: haste), in: catalog)
        self.ranked = ranked
        handicap = haste == 1 ? 0 : Self.hasteHandicap
        guard let best = ranked.first, let title = try best.entry.map(song) else {
            isConfident = false
            return
        }
        let rival: Evidence? = try ranked.dropFirst().first {
            try !best.isSameMelody(as: $0) && $0.entry.map(song) != title
        }
        isConfident = best.strength - handicap - (rival?.strength ?? 0) >= Self.neededLead(of: best, in: catalog)
    }

    private static func neededLead(of best: Evidence, in catalog: Catalog) -> Float {
        guard case .tune = best.entry, catalog.items.last?.kind != .decoy else { return confidentLead }
        let overlap: Float = best.fits.map(\.candidate.alignment.overlap).max() ?? 0
        return leadAmongManyTunes + min(largestDoubt, doubtPerOverhang * (1 - overlap))
    }
}
