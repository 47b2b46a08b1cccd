/// How a passage lies along a line.
struct Alignment: Sendable {
    /// Semitones of error for each unit of the passage's weight, penalties included.
    var cost: Float
    /// The rows of the passage that fall within the line.
    var rows: Range<Int>
    /// The ticks of the line that they fall on.
    var ticks: Range<Int>
    /// What the line's pitch exceeds the passage's by, on average, in the steps of `Aligner`.
    var key: Int
    /// The line's pitch at each of `rows`.
    var pitches: [Int16]
    /// The share of the passage's weight in `rows`.
    var overlap: Float
}

/// Dynamic time warping of a passage along an excerpt, in eight keys at once.
///
/// Each row of the passage takes one column: the next, the same again, or the one after next. The passage may start
/// and end anywhere in the excerpt, and may overhang either end of the line.
struct Aligner {
    private typealias Keys = SIMD8<Int16>

    static let stepsPerSemitone: Float = 12
    static let fullWeight: Float = 8
    /// Stands for an impossible path, and leaves room to add one row's costs.
    private static let ceiling: Int16 = 30_000
    /// Cells on the left of each row, where a step from outside the excerpt would come from.
    private static let margin: Int = 2

    private struct Cell {
        var row: Int
        var column: Int
        var lane: Int
    }

    /// A column with its pitch in every key.
    private struct Target {
        var pitches: Keys
        var isInsideNote: Keys
    }

    private let rows: [Passage.Row]
    private let costs: AlignmentCosts
    /// The weight of the rows before each row, and then of them all.
    private let weightBefore: [Int]
    private let driftCost: Int16
    private let keyOffsets: Keys
    /// The cost of the best path to each cell. It is kept between alignments, since fresh memory is slow.
    private var totals: [Keys] = []
    private var targets: [Target] = []
    /// For each row, the columns that it may take, and where in `totals` its column 0 would be.
    private var bands: [(columns: Range<Int>, origin: Int)] = []

    init(rows: [Passage.Row], costs: AlignmentCosts) {
        self.rows = rows
        self.costs = costs
        weightBefore = rows.reduce(into: [0]) { $0.append(($0.last ?? 0) + Int($1.weight)) }
        driftCost = AlignmentCosts.units(costs.drift)
        let spacing: Int16 = Int16((costs.keySpacing * Self.stepsPerSemitone).nearestInteger)
        keyOffsets = Keys(0, 1, 2, 3, 4, 5, 6, 7) &* spacing &- spacing * 7 / 2
    }

    /// The cheapest alignment in the keys around `key`, or nil if there is none.
    ///
    /// `band` gives the columns that a row may take. Both of its ends must rise with the row, by at most one.
    mutating func align(with excerpt: Excerpt, key: Int, band: (Int) -> Range<Int>) -> Alignment? {
        let keys: Keys = keyOffsets &+ Int16(clamping: key)
        targets.removeAll(keepingCapacity: true)
        for column in excerpt.columns {
            targets.append(Target(pitches: column.pitch &- keys, isInsideNote: Keys(repeating: column.isInsideNote)))
        }
        bands.removeAll(keepingCapacity: true)
        var size: Int = 0
        for row in rows.indices {
            let columns: Range<Int> = band(row).clamped(to: excerpt.columns.indices)
            bands.append((columns, size + Self.margin - columns.lowerBound))
            size += Self.margin + columns.count + 1
        }
        if totals.count < size { totals.append(contentsOf: repeatElement(.zero, count: size - totals.count)) }
        for row in rows.indices {
            fill(row: row, of: excerpt)
        }
        return bestEnd(in: excerpt).map { trace(from: $0.cell, total: $0.total, in: excerpt, keys: keys) }
    }

    /// What the rows in `range` cost when they fall outside the line.
    private func overhangCost(_ range: Range<Int>) -> Int {
        let weight: Int = weightBefore[range.upperBound] - weightBefore[range.lowerBound]
        return Int(Float(weight) * costs.overhang * Self.stepsPerSemitone)
    }

    private mutating func fill(row index: Int, of excerpt: Excerpt) {
        let row: Passage.Row = rows[index]
        let (columns, origin): (Range<Int>, Int) = bands[index]
        let above: Int = bands[max(0, index - 1)].origin
        let ceiling: Keys = Keys(repeating: Self.ceiling)
        let pitch: Keys = Keys(repeating: row.pitch)
        let least: Keys = Keys(repeating: Int16(costs.rightPitch * Self.stepsPerSemitone))
        let most: Keys = Keys(repeating: Int16(costs.wrongPitch * Self.stepsPerSemitone))
        let entry: Int = overhangCost(0..<index + 1) + Int(AlignmentCosts.units(costs.otherStart))
        let mayDrift: Bool = index + 1 < rows.count && rows[index + 1].mayDrift
        let driftCost: Int16 = driftCost
        targets.withUnsafeBufferPointer { targets in
            totals.withUnsafeMutableBufferPointer { totals in
                @inline(__always)
                func cost(_ column: Int) -> Keys {
                    let target: Target = targets[column]
                    let error: Keys = (target.pitches &- pitch).higher(pitch &- target.pitches)
                    return error.higher(least).lower(most) &* row.weight &+ target.isInsideNote &* row.onsetCost
                }

                totals[origin + columns.lowerBound - 2] = ceiling
                totals[origin + columns.lowerBound - 1] =
                    excerpt.holdsStart && columns.lowerBound == 0
                    ? Keys(repeating: Int16(min(entry, Int(Self.ceiling)))) : ceiling
                totals[origin + columns.upperBound] = ceiling
                if index == 0 {
                    for column in columns {
                        totals[origin + column] = cost(column) &+ excerpt.columns[column].startCost
                    }
                } else {
                    var skipped: Keys = totals[above + columns.lowerBound - 2]
                    var diagonal: Keys = totals[above + columns.lowerBound - 1]
                    for column in columns {
                        let held: Keys = totals[above &+ column]
                        let best: Keys = diagonal.lower(skipped.lower(held) &+ row.warpCost)
                        totals[origin &+ column] = (best &+ cost(column)).lower(ceiling)
                        (skipped, diagonal) = (diagonal, held)
                    }
                }
                guard mayDrift else { return }
                for column in columns {
                    let own: Keys = totals[origin &+ column]
                    let below: Keys = Keys(own[0], own[0], own[1], own[2], own[3], own[4], own[5], own[6])
                    let over: Keys = Keys(own[1], own[2], own[3], own[4], own[5], own[6], own[7], own[7])
                    totals[origin &+ column] = own.lower(below.lower(over) &+ driftCost)
                }
            }
        }
    }

    /// The cheapest cell of the last row, or of the line's last column if the rest of the passage is better left over.
    private func bestEnd(in excerpt: Excerpt) -> (cell: Cell, total: Int)? {
        guard let (columns, origin) = bands.last else { return nil }
        var best: (row: Int, column: Int, total: Int) = (0, 0, Int(Self.ceiling))
        for column in columns {
            let total: Int = Int(totals[origin + column].lowest)
            if total < best.total { best = (rows.count - 1, column, total) }
        }
        let last: Int = excerpt.columns.count - 1
        for row in rows.indices.reversed() where excerpt.holdsEnd && bands[row].columns.contains(last) {
            let total: Int = Int(totals[bands[row].origin + last].lowest) + overhangCost(row + 1..<rows.count)
            if total < best.total { best = (row, last, total) }
        }
        guard best.total < Self.ceiling else { return nil }
        let keys: Keys = totals[bands[best.row].origin + best.column]
        let lane: Int = keys.indices.first { keys[$0] == keys.lowest } ?? 0
        return (Cell(row: best.row, column: best.column, lane: lane), best.total)
    }

    /// Follows the best path back to its start.
    private func trace(from end: Cell, total: Int, in excerpt: Excerpt, keys: Keys) -> Alignment {
        var cell: Cell = end
        var pitches: [Int16] = []
        var keySum: Int = 0
        pitches.reserveCapacity(end.row + 1)
        while true {
            pitches.append(excerpt.columns[cell.column].pitch)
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
            ticks: excerpt.tick(atColumn: cell.column)..<excerpt.tick(atColumn: end.column + 1),
            key: keySum / pitches.count,
            pitches: pitches.reversed(),
            overlap: Float(weightBefore[end.row + 1] - weightBefore[cell.row]) / weight)
    }

    private func predecessor(of cell: Cell) -> Cell {
        let above: Int = bands[cell.row - 1].origin + cell.column
        let warp: Int16 = rows[cell.row].warpCost
        let (held, skipped): (Int16, Int16) = (totals[above][cell.lane], totals[above - 2][cell.lane])
        let step: Int = totals[above - 1][cell.lane] <= min(held, skipped) + warp ? 1 : held <= skipped ? 0 : 2
        var lane: Int = cell.lane
        if rows[cell.row].mayDrift {
            let keys: Keys = totals[above - step]
            lane =
                [lane - 1, lane + 1].first { keys.indices.contains($0) && keys[$0] + driftCost == keys[lane] } ?? lane
        }
        return Cell(row: cell.row - 1, column: cell.column - step, lane: lane)
    }
}
