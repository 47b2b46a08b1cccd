/// The finalists for a query and whether the best of them can be trusted.
struct Verdict {
    /// The lead over the nearest other melody that makes a match confident. Of queries whose song is missing from a
    /// small library, about one in fifty finds such a lead.
    private static let confidentLead: Float = 0.24
    /// The same for a tune in a large library, which holds close relatives of many songs that it lacks. There about
    /// one in twenty-five does.
    private static let leadAmongManyTunes: Float = 0.35
    /// A written tune that lacks some of the query may be such a relative. It needs this much more lead for each
    /// part that it lacks, up to `largestDoubt`.
    private static let doubtPerOverhang: Float = 3
    private static let largestDoubt: Float = 0.2
    /// A query that fits nothing well is read again as this much faster and slower than it seemed.
    private static let otherTempos: [Double] = [1.6, 0.65]
    /// What such a reading must make up for, since each gives chance another try.
    private static let tempoHandicap: Float = 0.05

    /// A reading whose best fit is this strong has the right tempo, even when a rival is close behind.
    private static let convincingStrength: Float = 0.35

    /// Strongest first, with decoys. An entry may come once for each reading of the tempo.
    private(set) var ranked: [Evidence]
    /// Whether the first of `ranked` is a real entry, far enough ahead of every other song and melody.
    private(set) var isConfident: Bool = false

    init(for query: Melody, in table: LineTable, song: (MelodyLibrary.Entry) throws -> String) rethrows {
        try self.init(for: query, tempo: 1, in: table, song: song)
        for tempo in Self.otherTempos where !isConfident && strength < Self.convincingStrength {
            let other: Verdict = try Verdict(for: query, tempo: tempo, in: table, song: song)
            isConfident = other.isConfident && other.strength > strength
            ranked = (ranked + other.ranked).sorted { $0.strength > $1.strength }
        }
    }

    /// The verdict of one reading.
    private init(for query: Melody, tempo: Double, in table: LineTable, song: (MelodyLibrary.Entry) throws -> String)
        rethrows
    {
        let handicap: Float = tempo == 1 ? 0 : Self.tempoHandicap
        ranked = Evidence.gather(for: Passage.passages(of: query, tempo: tempo), in: table)
        for index in ranked.indices {
            ranked[index].strength -= handicap
        }
        guard query.isSubstantial, let best = ranked.first, let title = try best.entry.map(song) else { return }
        let rival: Evidence? = try ranked.dropFirst().first {
            try !best.isSameMelody(as: $0) && $0.entry.map(song) != title
        }
        isConfident = best.strength - (rival?.strength ?? 0) - handicap >= Self.neededLead(of: best, in: table)
    }

    private var strength: Float { ranked.first?.strength ?? 0 }

    private static func neededLead(of best: Evidence, in table: LineTable) -> Float {
        guard case .tune = best.entry, !table.hasDecoys else { return confidentLead }
        let overlap: Float = best.fits.map(\.candidate.alignment.overlap).max() ?? 0
        return leadAmongManyTunes + min(largestDoubt, doubtPerOverhang * (1 - overlap))
    }
}
