import WhistleSystem

/// How much better than chance one entry fits a whole query.
struct Evidence: Sendable {
    /// The best few chance fits cost about this share of the one that chance is judged from.
    private static let chanceShare: Float = 0.88
    /// A recording has errors of its own, so it fits its song worse than the written notes do by about this much.
    private static let recordingAllowance: Float = 0.26
    /// What the part of a segment outside a line counts as, in multiples of chance.
    private static let overhang: Float = 1.12
    /// The strength of an entry in a segment that it does not fit.
    private static let weakest: Float = -0.15

    /// Nil for a decoy.
    let entry: MelodyLibrary.Entry?
    /// In the order of the segments.
    private(set) var fits: [Fit]
    /// The strength of its one fit, or the pooled strength of several.
    var strength: Float = 0

    /// Pools the finalists of each segment into the evidence for every entry, strongest first.
    static func gather(from searched: [(segment: Segment, finalists: [Candidate])], chanceRank: Int) -> [Evidence] {
        var all: [Evidence] = []
        var places: [Owner: Int] = [:]
        for (segment, finalists) in searched {
            var seen: Set<Owner> = []
            for fit in fits(of: segment, among: finalists, chanceRank: chanceRank) {
                let owner = Owner(kind: fit.source.kind, id: fit.source.owner)
                guard seen.insert(owner).inserted else { continue }
                if let place = places[owner] {
                    all[place].fits.append(fit)
                } else {
                    places[owner] = all.count
                    all.append(Evidence(entry: fit.source.entry, fits: [fit]))
                }
            }
        }
        let strengths: [Float] = all.map { pooledStrength(of: $0.fits, segmentCount: searched.count) }
        return all.indices.sorted { strengths[$0] > strengths[$1] }.map {
            Evidence(entry: all[$0].entry, fits: all[$0].fits, strength: strengths[$0])
        }
    }

    /// The best fit, and what the others add to it. Chance fits to different segments add up as noise does, with the
    /// square root of their number.
    private static func pooledStrength(of fits: [Fit], segmentCount: Int) -> Float {
        let strengths: [Float] = fits.map(\.strength).sorted(by: >)
        // Every recording gets its allowance in every segment, which must not add up to a match.
        let floor: Float = weakest + (fits.first?.source.kind == .recording ? recordingAllowance : 0)
        let support: Float = strengths.dropFirst().reduce(0) { $0 + max(0, $1 - floor) }
        return weakest + ((strengths.first ?? weakest) - weakest + support) / Float(segmentCount).squareRoot()
    }

    private struct Owner: Hashable {
        var kind: LineCollection.Kind
        var id: Int64
    }

    /// The finalists for one segment, strongest first.
    private static func fits(of segment: Segment, among finalists: [Candidate], chanceRank: Int) -> [Fit] {
        let written: [Float] = finalists.filter { $0.source.kind != .recording }.map(\.alignment.cost).sorted()
        guard let chance = written.prefix(chanceRank).last.map({ $0 * chanceShare }) else { return [] }
        let strengths: [Float] = finalists.map { candidate in
            let outside: Float = 1 - candidate.alignment.overlap
            let inside: Float = max(0.01, candidate.alignment.cost - outside * AlignmentCosts.fine.overhang)
            let allowance: Float = candidate.source.kind == .recording ? Float.exp(-recordingAllowance) : 1
            return Float.log(chance / (inside * allowance + outside * overhang * chance))
        }
        return finalists.indices.sorted { strengths[$0] > strengths[$1] }.map {
            Fit(
                source: finalists[$0].source, alignment: finalists[$0].alignment, frames: segment.frames,
                strength: strengths[$0])
        }
    }

    /// The first segment that fits about as well as any does.
    var opening: Fit? {
        let best: Float = fits.map(\.strength).max() ?? 0
        return fits.first { $0.strength >= min(best, best / 2) }
    }

    /// This entry beside the other's best fit; nil if they are unlike, or fit different parts of the query.
    func compared(with other: Evidence) -> Comparison? {
        guard let theirs = other.best else { return nil }
        return fits.compactMap { Comparison($0, theirs) }.min { $0.semitones < $1.semitones }
    }

    var isWritten: Bool { fits.first?.source.kind != .recording }
    var best: Fit? { fits.max { $0.strength < $1.strength } }
}
