import WhistleSignal

/// The second stage of matching: finds the key and the tempo at which a segment fits near a hit.
struct RoughStage {
    /// Columns on either side of the hit in which the segment may end.
    private static let slack: Int = 5
    /// The line may run from half to 1.8 times the segment's length. `Pace` has taken out most of the difference.
    private static let columnsPerTenRows: ClosedRange<Int> = 5...18

    private let segment: Segment
    private var aligner: Aligner

    /// A stage for `partial` fits would rather leave much of the segment over than fit it as chance does.
    init(segment: Segment, partial: Bool) {
        self.segment = segment
        var costs: AlignmentCosts = tuned.roughCosts
        if partial { costs.overhang = tuned.tunes.partialOverhang }
        aligner = Aligner(rows: segment.roughRows, costs: costs)
    }

    mutating func align(_ hit: Hit, on source: Source) -> Candidate? {
        let earliest: Int = hit.end - segment.tickCount * Self.columnsPerTenRows.upperBound / 10
        let window = LineWindow(
            of: source, ticks: earliest..<hit.end + Self.slack * Segment.roughTicksPerRow,
            ticksPerColumn: Float(Segment.roughTicksPerRow), costs: tuned.roughCosts)
        guard let key = key(of: hit, in: window) else { return nil }

        let lastRow: Int = segment.roughRows.count - 1
        let end: Int = window.column(atTick: hit.end) + Self.slack
        let alignment: Alignment? = aligner.align(with: window, key: key, forgivesOctaves: segment.hasLeap) { row in
            // The path leads to the hit, unless the line ends there and the segment goes on.
            guard !window.holdsEnd else { return window.columns.indices }
            let furthest: Int = 2 * Self.slack + (lastRow - row) * Self.columnsPerTenRows.upperBound / 10
            let nearest: Int = (lastRow - row) * Self.columnsPerTenRows.lowerBound / 10
            return end - furthest..<end - nearest
        }
        return alignment.map { Candidate(source: source, alignment: $0) }
    }

    /// The key that the scan ended in. The scan knows no octaves, so that is taken from the line's mean pitch over as
    /// long a time as the segment, whose own mean is 0.
    private func key(of hit: Hit, in window: LineWindow) -> Int? {
        let likely: Range<Int> = (window.column(atTick: hit.end - segment.tickCount)..<window.column(atTick: hit.end))
            .clamped(to: window.columns.indices)
        guard !likely.isEmpty else { return nil }
        let mean: Int = window.columns[likely].reduce(0) { $0 + Int($1.pitch) } / likely.count
        let meanLevel: UInt8 = Outline.level(of: Float(mean) / Aligner.stepsPerSemitone + Line.middleSemitone)
        let levels = Float(Int8(bitPattern: hit.key &- meanLevel))
        return mean + (levels / Outline.levelsPerSemitone * Aligner.stepsPerSemitone).nearestInteger
    }
}
