import WhistleSystem

/// Whether the best answer to a query can be trusted: it must lead the next by enough.
///
/// The bars were set on real hums among 2,000, 9,000 and 63,000 tunes, with and without their songs.
enum Verdict {
    /// For a recording, and for a tune whose rivals are decoys. Of queries whose song is missing, about one in fifty
    /// finds such a lead.
    private static let leadOverDecoys: Float = 0.25
    /// For a tune among many, before any doubts. Chance seldom gives it, but a large library also holds relatives of
    /// the songs that it lacks, and each doubt below is a mark of one.
    private static let leadAmongTunes: Float = 0.18
    /// Related tunes are most alike in their openings, which also have a head start. This many ticks are an opening.
    private static let openingDoubt: Float = 0.12
    private static let openingTicks: Int = 12
    /// For a query that begins before the tune does, by more than this share of itself.
    private static let earlyStartDoubt: Float = 0.3
    private static let largestEarlyStart: Float = 0.015
    /// For each share of the query that the tune lacks, up to `largestOverhangDoubt`.
    private static let doubtPerOverhang: Float = 6
    private static let largestOverhangDoubt: Float = 0.2
    /// For the logarithm of how many times fewer notes than `tellingNotes` fit: simple phrases are in many songs.
    private static let doubtOfFewNotes: Float = 0.2
    private static let doubtOfFewOpeningNotes: Float = 0.8
    private static let tellingNotes: ClosedRange<Float> = 4...12
    /// An answer without a title is worth stating only when it is beyond doubt.
    private static let namelessDoubt: Float = 0.15
    /// A coarse search may have missed the nearest rival.
    private static let coarseDoubt: Float = 0.08
    /// Another answer that fits a segment so much better than the best does is a second tune in the recording.
    private static let secondTuneLead: Float = 0.45

    /// `answers` are strongest first.
    static func isConfident(_ answers: [Answer], hasDecoys: Bool, isCoarse: Bool) -> Bool {
        guard let best = answers.first, best.leader.entry != nil, let fit = best.leader.best else { return false }
        guard !answers.dropFirst().contains(where: { isSecondTune($0, beside: best) }) else { return false }
        var needed: Float = hasDecoys || !best.leader.isWritten ? leadOverDecoys : leadAmongTunes + doubts(about: fit)
        if best.titled.naming.worth == .nothing, !hasDecoys { needed += namelessDoubt }
        if isCoarse { needed += coarseDoubt }
        return best.strength - (answers.dropFirst().first?.strength ?? 0) >= needed
    }

    private static func isSecondTune(_ other: Answer, beside best: Answer) -> Bool {
        guard let fit = other.leader.best, fit.strength >= secondTuneLead else { return false }
        let middle: Int = fit.frames[fit.frames.count / 2]
        return best.variants.flatMap(\.evidence.fits).allSatisfy { own in
            !own.covers(frame: middle) || fit.strength - own.strength >= secondTuneLead
        }
    }

    private static func doubts(about fit: Fit) -> Float {
        let alignment: Alignment = fit.alignment
        let fewness = Float.log(tellingNotes.upperBound / alignment.noteCount.clamped(to: tellingNotes))
        let isOpening: Bool = alignment.ticks.lowerBound < openingTicks
        let startsEarly: Bool = Float(alignment.rows.lowerBound) > largestEarlyStart * Float(fit.frames.count)
        var sum: Float = isOpening ? openingDoubt + doubtOfFewOpeningNotes * fewness : doubtOfFewNotes * fewness
        if startsEarly { sum += earlyStartDoubt }
        return sum + min(largestOverhangDoubt, doubtPerOverhang * (1 - alignment.overlap))
    }
}
