/// The dynamic programme of the second stage: a band of cells for each row of a hum, and eight keys in each cell.
///
/// One table serves many warps, so that its memory is taken once.
struct WarpTable {
    typealias Keys = SIMD8<Float>
    private typealias Ways = (inStep: Keys, skipping: Keys, stalling: Keys)

    /// The costs of passing over a step, of giving one step to two rows, and of moving to the next key.
    private static let skip: Float = 0.8
    private static let stall: Float = 1.5
    private static let drift: Float = 4.5
    private static let impossible: Keys = Keys(repeating: -1e4)
    /// Impossible cells on each side of a band, so that the next two rows can look back without a check.
    private static let margin: Int = 6

    /// For each row, its steps and the cell that step 0 would have. The first two come before the hum.
    private var bands: [(steps: Range<Int>, origin: Int)] = []
    /// For each cell, the best sum of a path that ends there, and what the cell itself earns.
    private var sums: [Keys] = []
    private var gains: [Keys] = []

    /// The step and lane of each row on the best path, and its sum; nil if there is no path.
    ///
    /// - Parameters:
    ///   - steps: For each row, where it may fall. None is empty, and their ends move by at most two a row.
    ///   - earn: Fills in what a row earns at each of its steps.
    mutating func bestPath(within steps: [Range<Int>], earn: (_ row: Int, UnsafeMutableBufferPointer<Keys>) -> Void)
        -> (cells: [(step: Int, lane: Int)], sum: Float)?
    {
        guard let first = steps.first else { return nil }
        let start: Range<Int> = first.lowerBound - 2..<first.upperBound + 2
        lay(out: [start, start] + steps)
        for (row, band) in bands.enumerated() {
            let cells: Range<Int> = band.origin + band.steps.lowerBound..<band.origin + band.steps.upperBound
            gains.withUnsafeMutableBufferPointer { gains in
                gains[cells.lowerBound - Self.margin..<cells.upperBound + Self.margin].update(
                    repeating: Self.impossible)
                if row >= 2 { earn(row - 2, UnsafeMutableBufferPointer(rebasing: gains[cells])) }
            }
            sum(row: row, cells: cells)
        }
        return traceBack()
    }

    private mutating func lay(out steps: [Range<Int>]) {
        var count: Int = 0
        bands = steps.map { steps in
            defer { count += steps.count + 2 * Self.margin }
            return (steps, count + Self.margin - steps.lowerBound)
        }
        guard sums.count < count else { return }
        sums += repeatElement(.zero, count: count - sums.count)
        gains += repeatElement(.zero, count: count - gains.count)
    }

    private mutating func sum(row: Int, cells: Range<Int>) {
        let origins: (own: Int, above: Int, twoAbove: Int) =
            (bands[row].origin, bands[max(0, row - 1)].origin, bands[max(0, row - 2)].origin)
        gains.withUnsafeBufferPointer { gains in
            sums.withUnsafeMutableBufferPointer { sums in
                sums[cells.lowerBound - Self.margin..<cells.upperBound + Self.margin].update(repeating: Self.impossible)
                guard row >= 2 else { return sums[cells].update(repeating: row == 1 ? .zero : Self.impossible) }
                for cell in cells {
                    let step: Int = cell &- origins.own
                    let ways: Ways = Self.ways(
                        above: origins.above &+ step, twoAbove: origins.twoAbove &+ step, UnsafeBufferPointer(sums),
                        gains)
                    let sum: Keys = gains[cell] + larger(ways.inStep, larger(ways.skipping, ways.stalling))
                    let lower: Keys = Keys(sum[0], sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6])
                    let higher: Keys = Keys(sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7], sum[7])
                    sums[cell] = larger(sum, larger(lower, higher) - Self.drift)
                }
            }
        }
    }

    /// The sums with which a path can come to a cell, given the cells of the same step in the two rows before.
    @inline(__always)
    private static func ways<Cells: RandomAccessCollection<Keys>>(
        above: Int, twoAbove: Int, _ sums: Cells, _ gains: Cells
    )
        -> Ways where Cells.Index == Int
    {
        (sums[above &- 1], sums[above &- 2] - skip, sums[twoAbove &- 1] + gains[above] - stall)
    }

    private func traceBack() -> (cells: [(step: Int, lane: Int)], sum: Float)? {
        var row: Int = bands.count - 1
        let ends: [(step: Int, sum: Float)] = bands[row].steps.map { ($0, sums[bands[row].origin + $0].max()) }
        guard let end = ends.max(by: { $0.sum < $1.sum }), end.sum > Self.impossible[0] / 2 else { return nil }
        var step: Int = end.step
        var lane: Int = Keys.zero.indices.first { sums[bands[row].origin + step][$0] == end.sum } ?? 0
        var cells: [(step: Int, lane: Int)] = []
        while row >= 2 {
            let ways: Ways = Self.ways(
                above: bands[row - 1].origin + step, twoAbove: bands[row - 2].origin + step, sums, gains)
            let best: Keys = larger(ways.inStep, larger(ways.skipping, ways.stalling))
            var drifted: Keys = best + gains[bands[row].origin + step] - Self.drift
            drifted[lane] += Self.drift
            lane = (max(0, lane - 1)...min(Keys.scalarCount - 1, lane + 1)).max { drifted[$0] < drifted[$1] } ?? lane
            let rows: Int = ways.stalling[lane] == best[lane] ? 2 : 1
            cells += repeatElement((step: step, lane: lane), count: rows)
            step -= rows == 1 && ways.skipping[lane] == best[lane] ? 2 : 1
            row -= rows
        }
        return (cells.reversed(), end.sum)
    }
}
