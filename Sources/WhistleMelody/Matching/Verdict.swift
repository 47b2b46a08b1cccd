import WhistleSystem

/// Whether the best answer to a query can be trusted: it must lead the next by enough.
///
/// The bars were set on real hums among 2,000, 9,000 and 63,000 tunes, with and without their songs.
enum Verdict {
    /// For a recording, and for a tune whose rivals are decoys. Of queries whose song is missing, about one in fifty
    /// finds such a lead.
    private static let leadOverDecoys: Float = 0.24
    /// For a tune among many, before any doubts. Chance seldom gives it, but a large library also holds relatives of
    /// the songs that it lacks, and each doubt below is a mark of one.
    private static let leadAmongTunes: Float = 0.18
    /// Related tunes are most alike in their openings, which also have a head start. This many ticks are an opening.
    private static let openingDoubt: Float = 0.16
    private static let openingTicks: Int = 12
    /// For each share of the query that the tune lacks, up to `largestOverhangDoubt`.
    private static let doubtPerOverhang: Float = 3
    private static let largestOverhangDoubt: Float = 0.2
    /// For the logarithm of how many times fewer notes than `tellingNotes` fit: simple phrases are in many songs.
    private static let doubtOfFewNotes: Float = 0.2
    private static let tellingNotes: ClosedRange<Float> = 4...12
    /// An answer without a title is worth stating only when it is beyond doubt.
    private static let namelessDoubt: Float = 0.15
    /// A coarse search may have missed the nearest rival.
    private static let coarseDoubt: Float = 0.08

    /// `answers` are strongest first.
    static func isConfident(_ answers: [Answer], hasDecoys: Bool, isCoarse: Bool) -> Bool {
        guard let best = answers.first, best.leader.entry != nil, let fit = best.leader.best else { return false }
        var needed: Float = hasDecoys || !best.leader.isWritten ? leadOverDecoys : leadAmongTunes + doubts(about: fit)
        if best.titled.naming.worth == .nothing, !hasDecoys { needed += namelessDoubt }
        if isCoarse { needed += coarseDoubt }
        return best.strength - (answers.dropFirst().first?.strength ?? 0) >= needed
    }

    private static func doubts(about fit: Fit) -> Float {
        let alignment: Alignment = fit.alignment
        return (alignment.ticks.lowerBound < openingTicks ? openingDoubt : 0)
            + min(largestOverhangDoubt, doubtPerOverhang * (1 - alignment.overlap))
            + doubtOfFewNotes * Float.log(tellingNotes.upperBound / alignment.noteCount.clamped(to: tellingNotes))
    }
}
