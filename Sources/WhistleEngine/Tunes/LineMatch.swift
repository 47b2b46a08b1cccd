import WhistleSystem

/// How much better than chance one item fits a whole query.
struct LineMatch: Sendable {
    /// Nil for a decoy.
    let item: Item?
    /// In the order of the segments.
    private(set) var fits: [Fit]
    /// The strength of its one fit, or the pooled strength of several.
    var strength: Float = 0

    /// Pools the finalists of each segment into a match for every item, strongest first.
    static func gather(from searched: [(segment: Segment, finalists: [Candidate])], chanceRank: Int) -> [LineMatch] {
        var all: [LineMatch] = []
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
                    all.append(LineMatch(item: fit.source.item, fits: [fit]))
                }
            }
        }
        let strengths: [Float] = all.map { pooledStrength(of: $0.fits, segmentCount: searched.count) }
        return all.indices.sorted { strengths[$0] > strengths[$1] }.map {
            LineMatch(item: all[$0].item, fits: all[$0].fits, strength: strengths[$0])
        }
    }

    /// The best fit, and what the others add to it. Chance fits to different segments add up as noise does, with the
    /// square root of their number.
    private static func pooledStrength(of fits: [Fit], segmentCount: Int) -> Float {
        let strengths: [Float] = fits.map(\.strength).sorted(by: >)
        // Every whistle gets its allowance in every segment, which must not add up to a match.
        let floor: Float =
            tuned.lineMatch.weakest + (fits.first?.source.kind == .whistle ? tuned.lineMatch.whistleAllowance : 0)
        let support: Float = strengths.dropFirst().reduce(0) { $0 + max(0, $1 - floor) }
        return tuned.lineMatch.weakest
            + ((strengths.first ?? tuned.lineMatch.weakest) - tuned.lineMatch.weakest + support)
            / Float(segmentCount).squareRoot()
    }

    private struct Owner: Hashable {
        var kind: LineCollection.Kind
        var id: Int64
    }

    /// The finalists for one segment, strongest first.
    private static func fits(of segment: Segment, among finalists: [Candidate], chanceRank: Int) -> [Fit] {
        let written: [Float] = finalists.filter { $0.source.kind != .whistle }.map(\.alignment.cost).sorted()
        guard let chance = written.prefix(chanceRank).last.map({ $0 * tuned.lineMatch.chanceShare }) else { return [] }
        let strengths: [Float] = finalists.map { candidate in
            let outside: Float = 1 - candidate.alignment.overlap
            let inside: Float = max(0.01, candidate.alignment.cost - outside * tuned.fineCosts.overhang)
            let allowance: Float = candidate.source.kind == .whistle ? Float.exp(-tuned.lineMatch.whistleAllowance) : 1
            return Float.log(chance / (inside * allowance + outside * tuned.lineMatch.overhang * chance))
        }
        return finalists.indices.sorted { strengths[$0] > strengths[$1] }.map {
            Fit(finalists[$0], to: segment, strength: strengths[$0])
        }
    }

    /// The first segment that fits about as well as any does.
    var opening: Fit? {
        let best: Float = fits.map(\.strength).max() ?? 0
        return fits.first { $0.strength >= min(best, best / 2) }
    }

    /// This item beside the other's best fit; nil if they are unlike, or fit different parts of the query.
    func compared(with other: LineMatch) -> Comparison? {
        guard let theirs = other.best else { return nil }
        return fits.compactMap { Comparison($0, theirs) }.min { $0.semitones < $1.semitones }
    }

    var isWritten: Bool { fits.first?.source.kind != .whistle }
    var best: Fit? { fits.max { $0.strength < $1.strength } }
}

/// How one line fits one segment of a query. It is a class because it is large, and is handed about by the thousand.
final class Fit: Sendable {
    /// Lines are compared at every so many frames of the query, whatever the tempo at which that was read.
    static let framesPerSample: Int = 4

    let source: Source
    let alignment: Alignment
    let segment: Segment
    /// The logarithm of how many times cheaper than chance the fit is.
    let strength: Float
    /// The samples of the query that the line covers, and its pitch at each.
    let samples: Range<Int>
    private let pitches: [Int16]

    init(_ candidate: Candidate, to segment: Segment, strength: Float) {
        source = candidate.source
        alignment = candidate.alignment
        self.segment = segment
        self.strength = strength
        let rows: Range<Int> = alignment.rows
        let first: Int = segment.frames[rows.lowerBound] / Self.framesPerSample
        samples = first..<segment.frames[rows.upperBound - 1] / Self.framesPerSample + 1
        var row: Int = rows.lowerBound
        pitches = samples.map { sample in
            while segment.frames[row] < sample * Self.framesPerSample { row += 1 }
            return candidate.alignment.path[row - rows.lowerBound].pitch
        }
    }

    func pitch(at sample: Int) -> Int { Int(pitches[sample - samples.lowerBound]) }

    /// Seconds into the line at which the fit begins.
    var start: Double { source.line.seconds(atTick: alignment.ticks.lowerBound) }

    /// The frames of the query that its segment spans.
    var frames: ClosedRange<Int> { segment.frames[0]...segment.frames[segment.frames.count - 1] }

    /// How many times longer the line takes than the query did.
    var tempo: Float {
        let sung = Double(samples.count * Self.framesPerSample) * Melody.frameDuration
        return Float((source.line.seconds(atTick: alignment.ticks.upperBound) - start) / sung)
    }
}
