/// Dynamic time warping of a segment along a window, in eight keys at once.
///
/// Each row of the segment takes one column: the next, the same again, or the one after next. The segment may start
/// and end anywhere in the window, and may overhang either end of the line.
struct Aligner {
    private typealias Keys = SIMD8<Int16>

    static let stepsPerSemitone: Float = 12
    static let octave: Int16 = 144
    static let fullWeight: Float = 8
    /// Stands for an impossible path, and leaves room to add one row's costs.
    private static let ceiling: Int16 = 30_000
    /// Cells on the left of each row, where a step from outside the window would come from.
    private static let margin: Int = 2

    private struct Cell {
        var row: Int
        var column: Int
        var lane: Int
    }

    /// A column with its pitch in every key.
    private struct Target {
        var pitches: Keys
        var attackCharge: Keys
    }

    private let rows: [Segment.Row]
    private let costs: AlignmentCosts
    /// The weight of the rows before each row, and then of them all.
    private let weightBefore: [Int]
    /// For each row, what it costs to join the line at its start only after that row.
    private let lateEntries: [Int16]
    /// The least and the most error that a pitch counts for.
    private let errorBounds: (least: Keys, most: Keys)
    private let driftCost: Int16
    private let keyOffsets: Keys
    /// The cost of the best path to each cell. It is kept between alignments, since fresh memory is slow.
    private var totals: [Keys] = []
    private var targets: [Target] = []
    /// For each row, the columns that it may take, and where in `totals` its column 0 would be.
    private var bands: [(columns: Range<Int>, origin: Int)] = []

    init(rows: [Segment.Row], costs: AlignmentCosts) {
        self.rows = rows
        self.costs = costs
        weightBefore = rows.reduce(into: [0]) { $0.append(($0.last ?? 0) + Int($1.weight)) }
        lateEntries = weightBefore.dropFirst().map { weight in
            min(Self.ceiling, AlignmentCosts.units(costs.otherStart + costs.overhang * Float(weight) / Self.fullWeight))
        }
        errorBounds = (
            Keys(repeating: Int16(costs.rightPitch * Self.stepsPerSemitone)),
            Keys(repeating: Int16(costs.wrongPitch * Self.stepsPerSemitone))
        )
        driftCost = AlignmentCosts.units(costs.drift)
        let spacing: Int16 = Int16((costs.keySpacing * Self.stepsPerSemitone).nearestInteger)
        keyOffsets = Keys(0, 1, 2, 3, 4, 5, 6, 7) &* spacing &- spacing * 7 / 2
    }

    /// The cheapest alignment in the keys around `key`, or nil if there is none.
    ///
    /// `band` gives the columns that a row may take. From row to row neither end may fall, and the upper may rise by one.
    mutating func align(with window: LineWindow, key: Int, forgivesOctaves: Bool, band: (Int) -> Range<Int>)
        -> Alignment?
    {
        let keys: Keys = keyOffsets &+ Int16(clamping: key)
        targets.removeAll(keepingCapacity: true)
        for column in window.columns {
            targets.append(Target(pitches: column.pitch &- keys, attackCharge: Keys(repeating: column.attackCharge)))
        }
        bands.removeAll(keepingCapacity: true)
        var size: Int = 0
        for row in rows.indices {
            let columns: Range<Int> = band(row).clamped(to: window.columns.indices)
            bands.append((columns, size + Self.margin - columns.lowerBound))
            size += Self.margin + columns.count + 1
        }
        if totals.count < size { totals.append(contentsOf: repeatElement(.zero, count: size - totals.count)) }
        var table: [Keys] = []
        swap(&table, &totals)
        fill(&table, along: window, octaveJump: forgivesOctaves ? costs.octaveJump : costs.wrongPitch)
        totals = table
        return bestEnd(in: window).map { trace(from: $0.cell, total: $0.total, in: window, keys: keys) }
    }

    /// What the rows in `range` cost when they fall outside the line.
    private func overhangCost(_ range: Range<Int>) -> Int {
        let weight: Int = weightBefore[range.upperBound] - weightBefore[range.lowerBound]
        return Int(Float(weight) * costs.overhang * Self.stepsPerSemitone)
    }

    /// Works out `totals`, which is lent as `table` so that the other properties can be read meanwhile.
    private func fill(_ table: inout [Keys], along window: LineWindow, octaveJump: Float) {
        let ceiling: Keys = Keys(repeating: Self.ceiling)
        let (least, most): (Keys, Keys) = errorBounds
        // A pitch that is an octave out counts as slightly wrong.
        let jump: Int16 = Int16((octaveJump * Self.stepsPerSemitone).nearestInteger)
        let nearOctave: Keys = Keys(repeating: Self.octave - jump)
        let farOctave: Keys = Keys(repeating: Self.octave + jump)
        let targets: Span<Target> = self.targets.span
        var totals: MutableSpan<Keys> = table.mutableSpan
        for (index, row) in rows.enumerated() {
            let (columns, origin): (Range<Int>, Int) = bands[index]
            let mayEnter: Bool = window.holdsStart && columns.lowerBound == 0
            totals[origin + columns.lowerBound - 2] = ceiling
            totals[origin + columns.lowerBound - 1] = mayEnter ? Keys(repeating: lateEntries[index]) : ceiling
            totals[origin + columns.upperBound] = ceiling

            // The first row has none above it. It reads its own cells instead, and drops what it read.
            let above: Int = bands[max(0, index - 1)].origin
            var skipped: Keys = totals[above + columns.lowerBound - 2]
            var even: Keys = totals[above + columns.lowerBound - 1]
            for column in columns {
                let held: Keys = totals[unchecked: above &+ column]
                let target: Target = targets[unchecked: column]
                let before: Keys =
                    index == 0
                    ? Keys(repeating: window.columns[column].startCost)
                    : even.lower(skipped.lower(held) &+ row.warpCost)
                let distance: Keys = (target.pitches &- row.pitch).higher(row.pitch &- target.pitches)
                let error: Keys = distance.lower((distance &- nearOctave).higher(farOctave &- distance))
                let cost: Keys = error.higher(least).lower(most) &* row.weight &+ target.attackCharge &* row.onsetCost
                totals[unchecked: origin &+ column] = (before &+ cost).lower(ceiling)
                skipped = even
                even = held
            }
            guard index + 1 < rows.count, rows[index + 1].mayDrift else { continue }
            for column in columns {
                let own: Keys = totals[unchecked: origin &+ column]
                totals[unchecked: origin &+ column] = own.lower(own.lowerNeighbours &+ driftCost)
            }
        }
    }

    /// The cheapest cell of the last row, or of the line's last column if the rest of the segment is better left over.
    private func bestEnd(in window: LineWindow) -> (cell: Cell, total: Int)? {
        guard let (columns, origin) = bands.last else { return nil }
        var best: (row: Int, column: Int, total: Int) = (0, 0, Int(Self.ceiling))
        for column in columns {
            let total: Int = Int(totals[origin + column].lowest)
            if total < best.total { best = (rows.count - 1, column, total) }
        }
        let last: Int = window.columns.count - 1
        for row in rows.indices.reversed() where window.holdsEnd && bands[row].columns.contains(last) {
            let total: Int = Int(totals[bands[row].origin + last].lowest) + overhangCost(row + 1..<rows.count)
            if total < best.total { best = (row, last, total) }
        }
        guard best.total < Self.ceiling else { return nil }
        let keys: Keys = totals[bands[best.row].origin + best.column]
        let lane: Int = keys.indices.first { keys[$0] == keys.lowest } ?? 0
        return (Cell(row: best.row, column: best.column, lane: lane), best.total)
    }

    /// Follows the best path back to its start.
    private func trace(from end: Cell, total: Int, in window: LineWindow, keys: Keys) -> Alignment {
        var cell: Cell = end
        var path: [Alignment.Step] = []
        var keySum: Int = 0
        path.reserveCapacity(end.row + 1)
        while true {
            let column: LineWindow.Column = window.columns[cell.column]
            path.append(
                Alignment.Step(
                    column: Int16(truncatingIfNeeded: cell.column), pitch: column.writtenPitch,
                    error: rows[cell.row].pitch &+ keys[cell.lane] &- column.pitch))
            keySum += Int(keys[cell.lane])
            guard cell.row > 0 else { break }
            let previous: Cell = predecessor(of: cell)
            guard bands[previous.row].columns.contains(previous.column) else { break }
            cell = previous
        }
        let weight: Float = Float(weightBefore[rows.count])
        return Alignment(
            cost: Float(total) / weight / Self.stepsPerSemitone,
            rows: cell.row..<end.row + 1,
            ticks: window.tick(atColumn: cell.column)..<window.tick(atColumn: end.column + 1),
            key: keySum / path.count,
            path: path.reversed(),
            overlap: Float(weightBefore[end.row + 1] - weightBefore[cell.row]) / weight)
    }

    private func predecessor(of cell: Cell) -> Cell {
        let above: Int = bands[cell.row - 1].origin + cell.column
        let warp: Int16 = rows[cell.row].warpCost
        let held: Int16 = totals[above][cell.lane]
        let skipped: Int16 = totals[above - 2][cell.lane]
        let step: Int = totals[above - 1][cell.lane] <= min(held, skipped) + warp ? 1 : held <= skipped ? 0 : 2
        var lane: Int = cell.lane
        if rows[cell.row].mayDrift {
            let keys: Keys = totals[above - step]
            let cameFrom: (Int) -> Bool = { keys.indices.contains($0) && keys[$0] + driftCost == keys[cell.lane] }
            lane += cameFrom(lane - 1) ? -1 : cameFrom(lane + 1) ? 1 : 0
        }
        return Cell(row: cell.row - 1, column: cell.column - step, lane: lane)
    }
}
