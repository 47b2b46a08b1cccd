import WhistleSignal
import WhistleSystem

/// The last stage of matching: aligns again with the line brought to the segment's tempo, key and width of intervals,
/// so that only what is uneven costs anything.
struct FineStage {
    /// How wide the segment's intervals are beside the line's, and the line's mean pitch.
    private typealias Intervals = (scale: Float, centre: Float)

    private let segment: Segment
    private var aligner: Aligner

    init(segment: Segment) {
        self.segment = segment
        aligner = Aligner(rows: segment.fineRows, costs: tuned.fineCosts)
    }

    /// Aligns a line that the second stage has aligned.
    mutating func align(_ candidate: Candidate) -> Candidate? {
        align(candidate, from: segment.roughRows, each: Segment.roughTicksPerRow)
    }

    /// Aligns once more, with the better measure of tempo, key and intervals that this stage has given.
    mutating func refine(_ candidate: Candidate) -> Candidate {
        guard let again = align(candidate, from: segment.fineRows, each: Segment.fineTicksPerRow) else {
            return candidate
        }
        return again.alignment.cost < candidate.alignment.cost ? again : candidate
    }

    private mutating func align(_ candidate: Candidate, from rows: [Segment.Row], each ticksPerRow: Int) -> Candidate? {
        let earlier: Alignment = candidate.alignment
        let tempo: Float = (Float(earlier.ticks.count) / Float(earlier.rows.count * ticksPerRow)).clamped(
            to: tuned.fineStage.tempos)
        let ticksPerColumn: Float = tempo * Float(Segment.fineTicksPerRow)
        let start: Int = earlier.ticks.lowerBound - Int(Float(earlier.rows.lowerBound * ticksPerRow) * tempo)
        let slack = Int(Float(tuned.fineStage.reach) * ticksPerColumn)
        var window = LineWindow(
            of: candidate.source, ticks: start - slack..<start + Int(Float(segment.tickCount) * tempo) + slack,
            ticksPerColumn: ticksPerColumn, costs: tuned.fineCosts)
        let intervals: Intervals = Self.intervals(of: rows[earlier.rows], along: earlier)
        window.scaleIntervals(by: intervals.scale, around: intervals.centre)

        let first: Int = window.column(atTick: start) - tuned.fineStage.reach
        let band: (Int) -> Range<Int> = { row in first + row..<first + row + 2 * tuned.fineStage.reach + 1 }
        let jumped: Int = earlier.path.count { abs($0.error) > Aligner.octaveJump }
        let hasJumped: Bool =
            segment.hasLeap && Float(jumped) >= tuned.fineStage.leastJumpedShare * Float(earlier.path.count)
        guard var fine = aligner.align(with: window, key: earlier.key, forgivesOctaves: hasJumped, band: band) else {
            return nil
        }
        let penalties: Float =
            tuned.fineStage.tempoPenalty * Float.log(tempo) * Float.log(tempo)
            + tuned.fineStage.intervalPenalty * abs(Float.log(intervals.scale))
            + (hasJumped ? tuned.fineStage.jumpPenalty : 0)
            + Rendition(fine, of: segment).penalty
            - tuned.fineStage.noteReward * Float.log(fine.noteCount / tuned.fineStage.usualNoteCount)
        fine.cost *= Float.exp(penalties)
        return Candidate(source: candidate.source, alignment: fine)
    }

    private static func intervals(of rows: ArraySlice<Segment.Row>, along alignment: Alignment) -> Intervals {
        let weights: [Float] = rows.map { Float($0.weight) }
        // A row that was sung an octave away is brought back, or the jump would count as a wide interval.
        let sung: [Int16] = zip(rows, alignment.path).map { row, step in
            row.pitch - (abs(step.error) > Aligner.octaveJump ? step.error.signum() * Aligner.octave : 0)
        }
        let own: (mean: Float, spread: Float) = meanAndSpread(of: sung, weights: weights)
        let line: (mean: Float, spread: Float) = meanAndSpread(of: alignment.path.map(\.pitch), weights: weights)
        return (
            Float.pow(own.spread / line.spread, tuned.fineStage.intervalTrust).clamped(
                to: tuned.fineStage.intervalScales), line.mean
        )
    }

    /// The spread is a weighted sum of distances from the mean, and never 0.
    private static func meanAndSpread(of pitches: [Int16], weights: [Float]) -> (mean: Float, spread: Float) {
        let mean: Float = zip(pitches, weights).reduce(0) { $0 + Float($1.0) * $1.1 } / weights.reduce(0, +)
        return (mean, zip(pitches, weights).reduce(1) { $0 + abs(Float($1.0) - mean) * $1.1 })
    }
}
