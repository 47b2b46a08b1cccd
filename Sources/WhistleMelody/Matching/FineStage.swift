import WhistleSystem

/// The last stage of matching: aligns again with the line brought to the passage's tempo, key and width of intervals,
/// so that only what is uneven costs anything.
///
/// The constants are those that ranked real hums best; docs/matching.md says how they were chosen.
struct FineStage {
    /// Columns by which the passage may run ahead of or behind an even tempo, nearly a second.
    private static let reach: Int = 14
    private static let tempos: ClosedRange<Float> = 0.35...2.5
    /// Many people flatten leaps, whistlers most of all. Few widen them.
    private static let intervalScales: ClosedRange<Float> = 0.65...1.15
    /// How far the measured width of intervals is believed.
    private static let intervalTrust: Float = 0.8
    /// The logarithm of the cost rises by these for the squared logarithm of the tempo, and the logarithm of the scale.
    private static let tempoPenalty: Float = 0.4
    private static let intervalPenalty: Float = 0.3

    private let passage: Passage
    private let table: LineTable
    private var aligner: Aligner

    init(passage: Passage, table: LineTable) {
        self.passage = passage
        self.table = table
        aligner = Aligner(rows: passage.fineRows, costs: .fine)
    }

    mutating func align(_ candidate: Candidate) -> Candidate? {
        let rough: Alignment = candidate.alignment
        let tempo: Float = (Float(rough.ticks.count) / Float(rough.rows.count * Passage.roughTicksPerRow))
            .clamped(to: Self.tempos)
        let ticksPerColumn: Float = tempo * Float(Passage.fineTicksPerRow)
        let start: Int = rough.ticks.lowerBound - Int(Float(rough.rows.lowerBound * Passage.roughTicksPerRow) * tempo)
        let slack: Int = Int(Float(Self.reach) * ticksPerColumn)
        var window: LineWindow = LineWindow(
            of: table.items[candidate.item], in: table,
            ticks: start - slack..<start + Int(Float(passage.tickCount) * tempo) + slack,
            ticksPerColumn: ticksPerColumn, costs: .fine)
        let (scale, centre): (Float, Float) = intervalScale(along: rough)
        window.scaleIntervals(by: scale, around: centre)

        let first: Int = window.column(atTick: start) - Self.reach
        let band: (Int) -> Range<Int> = { row in first + row..<first + row + 2 * Self.reach + 1 }
        guard var fine = aligner.align(with: window, key: rough.key, band: band) else { return nil }
        fine.cost *= Float.exp(
            Self.tempoPenalty * Float.log(tempo) * Float.log(tempo) + Self.intervalPenalty * abs(Float.log(scale)))
        return Candidate(item: candidate.item, alignment: fine)
    }

    /// How wide the passage's intervals are beside the line's, and the line's mean pitch.
    private func intervalScale(along rough: Alignment) -> (scale: Float, centre: Float) {
        let rows: ArraySlice<Passage.Row> = passage.roughRows[rough.rows]
        let weights: [Float] = rows.map { Float($0.weight) }
        let own: (mean: Float, spread: Float) = Self.meanAndSpread(of: rows.map(\.pitch), weights: weights)
        let line: (mean: Float, spread: Float) = Self.meanAndSpread(of: rough.pitches, weights: weights)
        return (Float.pow(own.spread / line.spread, Self.intervalTrust).clamped(to: Self.intervalScales), line.mean)
    }

    /// The spread is a weighted sum of distances from the mean, and never 0.
    private static func meanAndSpread(of pitches: [Int16], weights: [Float]) -> (mean: Float, spread: Float) {
        let mean: Float = zip(pitches, weights).reduce(0) { $0 + Float($1.0) * $1.1 } / weights.reduce(0, +)
        return (mean, zip(pitches, weights).reduce(1) { $0 + abs(Float($1.0) - mean) * $1.1 })
    }
}
