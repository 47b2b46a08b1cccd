/// The second stage of matching: finds the key and the tempo at which a passage fits near a hit.
struct RoughStage {
    /// Columns on either side of the hit in which the passage may end.
    private static let slack: Int = 5
    /// The line may run from half to 1.8 times the passage's length. `Pace` has taken out most of the difference.
    private static let columnsPerTenRows: ClosedRange<Int> = 5...18

    private let passage: Passage
    private let table: LineTable
    private var aligner: Aligner

    init(passage: Passage, table: LineTable) {
        self.passage = passage
        self.table = table
        aligner = Aligner(rows: passage.roughRows, costs: .rough)
    }

    mutating func align(_ hit: OutlineScan.Hit) -> Candidate? {
        let earliest: Int = hit.end - passage.tickCount * Self.columnsPerTenRows.upperBound / 10
        let window: LineWindow = LineWindow(
            of: table.items[hit.item], in: table, ticks: earliest..<hit.end + Self.slack * Passage.roughTicksPerRow,
            ticksPerColumn: Float(Passage.roughTicksPerRow), costs: .rough)
        let columns: Range<Int> = window.columns.indices

        // The passage's mean pitch is 0, so the line's mean over as long a time is near the key.
        let likely: Range<Int> = (window.column(atTick: hit.end - passage.tickCount)..<window.column(atTick: hit.end))
            .clamped(to: columns)
        guard !likely.isEmpty else { return nil }
        let key: Int = window.columns[likely].reduce(0) { $0 + Int($1.pitch) } / likely.count

        let lastRow: Int = passage.roughRows.count - 1
        let alignment: Alignment? = aligner.align(with: window, key: key) { row in
            // The path leads to the hit, unless the line ends there and the passage goes on.
            guard !window.holdsEnd else { return columns }
            let furthest: Int = 2 * Self.slack + (lastRow - row) * Self.columnsPerTenRows.upperBound / 10
            let nearest: Int = (lastRow - row) * Self.columnsPerTenRows.lowerBound / 10
            return columns.count - furthest..<columns.count - nearest
        }
        return alignment.map { Candidate(item: hit.item, alignment: $0) }
    }
}
