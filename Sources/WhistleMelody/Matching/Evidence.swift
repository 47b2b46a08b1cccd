import WhistleSystem

/// How much better than chance one entry fits a whole query.
struct Evidence {
    /// How the entry fits one passage.
    struct Fit {
        var passage: Int
        var candidate: Candidate
        var isRecording: Bool
        /// The logarithm of how many times cheaper than chance the fit is.
        var strength: Float
    }

    /// Chance is judged from this place among the written lines, which is past all copies and variants of one song.
    private static let chanceRank: Int = 36
    /// The best few chance fits cost about this share of the one in that place.
    private static let chanceShare: Float = 0.88
    /// A recording has errors of its own, so it fits its song worse than the written notes do by about this much.
    private static let recordingAllowance: Float = 0.22
    /// What the part of a passage outside a line counts as, in multiples of chance.
    private static let overhang: Float = 1.05
    /// The strength of an entry in a passage that it does not fit.
    private static let weakest: Float = -0.15
    /// Mean semitones within which two lines are one melody: about a note in ten for written tunes.
    private static let writtenTolerance: Float = 0.22
    /// The same when either is a recording. Two people's takes of one song often differ by more.
    private static let recordedTolerance: Float = 0.35

    /// Nil for a decoy.
    let entry: MelodyLibrary.Entry?
    /// In the order of the passages.
    private(set) var fits: [Fit]
    /// The strength of its one fit, or the pooled strength of several.
    var strength: Float = 0

    /// The evidence for every finalist, strongest first.
    static func gather(for passages: [Passage], in table: LineTable) -> [Evidence] {
        var all: [Evidence] = []
        var places: [Owner: Int] = [:]
        for (index, passage) in passages.enumerated() {
            for fit in fits(of: passage, numbered: index, in: table) {
                let entry: MelodyLibrary.Entry? = table.items[fit.candidate.item].entry
                let owner: Owner = entry.map(Owner.entry) ?? .decoy(fit.candidate.item)
                if let place = places[owner] {
                    if all[place].fits.last?.passage != index { all[place].fits.append(fit) }
                } else {
                    places[owner] = all.count
                    all.append(Evidence(entry: entry, fits: [fit]))
                }
            }
        }
        for index in all.indices {
            all[index].strength = pooledStrength(of: all[index].fits, passageCount: passages.count)
        }
        return all.indices.sorted { all[$0].strength > all[$1].strength }.map { all[$0] }
    }

    /// The best fit, and what the others add to it. Chance fits to different passages add up as noise does, with the
    /// square root of their number.
    private static func pooledStrength(of fits: [Fit], passageCount: Int) -> Float {
        let strengths: [Float] = fits.map(\.strength).sorted(by: >)
        // Every recording gets its allowance in every passage, which must not add up to a match.
        let floor: Float = weakest + (fits.first?.isRecording == true ? recordingAllowance : 0)
        let support: Float = strengths.dropFirst().reduce(0) { $0 + max(0, $1 - floor) }
        return weakest + ((strengths.first ?? weakest) - weakest + support) / Float(passageCount).squareRoot()
    }

    private enum Owner: Hashable {
        case entry(MelodyLibrary.Entry)
        case decoy(Int)
    }

    /// The finalists for one passage, strongest first.
    private static func fits(of passage: Passage, numbered index: Int, in table: LineTable) -> [Fit] {
        let finalists: [Candidate] = PassageSearch(passage: passage, table: table).finalists()
        let written: [Float] = finalists.filter { table.items[$0.item].kind != .recording }.map(\.alignment.cost)
        guard let chance = written.prefix(chanceRank).last.map({ $0 * chanceShare }) else { return [] }
        return finalists.map { candidate in
            let outside: Float = 1 - candidate.alignment.overlap
            let inside: Float = max(0.01, candidate.alignment.cost - outside * AlignmentCosts.fine.overhang)
            let isRecording: Bool = table.items[candidate.item].kind == .recording
            let cost: Float = inside * (isRecording ? Float.exp(-recordingAllowance) : 1) + outside * overhang * chance
            return Fit(
                passage: index, candidate: candidate, isRecording: isRecording,
                strength: Float.log(chance / cost))
        }
        .sorted { $0.strength > $1.strength }
    }

    /// The first passage that fits about as well as any does.
    var opening: Fit? {
        let best: Float = fits.map(\.strength).max() ?? 0
        return fits.first { $0.strength >= min(best, best / 2) }
    }

    /// Whether the two entries hold the same notes where they fit the query, whatever their keys and titles.
    func isSameMelody(as other: Evidence) -> Bool {
        guard let theirs = other.fits.max(by: { $0.strength < $1.strength }),
            let ours = fits.first(where: { $0.passage == theirs.passage })
        else { return false }
        let a: Alignment = ours.candidate.alignment
        let b: Alignment = theirs.candidate.alignment
        let shared: Range<Int> = a.rows.clamped(to: b.rows)
        guard 2 * shared.count > b.rows.count else { return false }
        let differences: [Int] = shared.map {
            Int(a.pitches[$0 - a.rows.lowerBound]) - Int(b.pitches[$0 - b.rows.lowerBound])
        }
        let key: Int = differences.median ?? 0
        let distance: Float = differences.reduce(0) { $0 + min(2, Float(abs($1 - key)) / Aligner.stepsPerSemitone) }
        let areWritten: Bool = !ours.isRecording && !theirs.isRecording
        return distance / Float(shared.count) < (areWritten ? Self.writtenTolerance : Self.recordedTolerance)
    }
}
