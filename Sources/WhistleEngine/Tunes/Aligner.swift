import CEngine
import WhistleSignal

/// Dynamic time warping of a segment along a window, in eight keys at once.
///
/// Each row of the segment takes one column: the next, the same again, or the one after next. The segment may start
/// and end anywhere in the window, and may overhang either end of the line.
struct Aligner {
    private typealias Keys = SIMD8<Int16>

    static let stepsPerSemitone: Float = 12
    static let octave: Int16 = 144
    /// An error of more than nine semitones is a jump of an octave.
    static let octaveJump: Int16 = 9 * Int16(stepsPerSemitone)
    static let fullWeight: Float = 8
    private static let ceiling: Int16 = Int16(whistle_align_ceiling)
    /// Cells on the left of each row, where a step from outside the window would come from.
    private static let margin: Int = 2

    private struct Cell {
        var row: Int
        var column: Int
        var lane: Int
    }

    private let rows: [Segment.Row]
    private let costs: AlignmentCosts
    /// The weight of the rows before each row, and then of them all.
    private let weightBefore: [Int]
    /// For each row, what it costs to join the line at its start only after that row.
    private let lateEntries: [Int16]
    private let driftCost: Int16
    private let keyOffsets: Keys
    /// The cost of the best path to each cell. It is kept between alignments, since fresh memory is slow.
    private var totals: [Keys] = []
    private var bands: [whistle_align_band]

    init(rows: [Segment.Row], costs: AlignmentCosts) {
        self.rows = rows
        self.costs = costs
        bands = rows.map { _ in whistle_align_band() }
        weightBefore = rows.reduce(into: [0]) { $0.append(($0.last ?? 0) + Int($1.weight)) }
        lateEntries = weightBefore.dropFirst().map { weight in
            min(Self.ceiling, AlignmentCosts.units(costs.otherStart + costs.overhang * Float(weight) / Self.fullWeight))
        }
        driftCost = AlignmentCosts.units(costs.drift)
        let spacing: Int16 = Self.steps(costs.keySpacing)
        keyOffsets = Keys(0, 1, 2, 3, 4, 5, 6, 7) &* spacing &- spacing * 7 / 2
    }

    /// The cheapest alignment in the keys around `key`, or nil if there is none.
    ///
    /// `band` gives the columns that a row may take. From row to row neither end may fall, and the upper may rise by one.
    mutating func align(with window: LineWindow, key: Int, forgivesOctaves: Bool, band: (Int) -> Range<Int>)
        -> Alignment?
    {
        let keys: Keys = keyOffsets &+ Int16(clamping: key)
        layOut(band, in: window)
        let errors = whistle_align_errors(
            least: Self.steps(costs.rightPitch), most: Self.steps(costs.wrongPitch), octave: Self.octave,
            jump: Self.steps(forgivesOctaves ? costs.octaveJump : costs.wrongPitch))
        whistle_align(rows, bands, rows.count, window.columns + [LineWindow.Column()], keys, errors, driftCost, &totals)
        return bestEnd(in: window).map { trace(from: $0.cell, total: $0.total, in: window, keys: keys) }
    }

    /// What the rows in `range` cost when they fall outside the line.
    private func overhangCost(_ range: Range<Int>) -> Int {
        let weight: Int = weightBefore[range.upperBound] - weightBefore[range.lowerBound]
        return Int(Float(weight) * costs.overhang * Self.stepsPerSemitone)
    }

    private static func steps(_ semitones: Float) -> Int16 { Int16((semitones * stepsPerSemitone).nearestInteger) }

    /// Gives each row its cells of `totals`.
    private mutating func layOut(_ band: (Int) -> Range<Int>, in window: LineWindow) {
        var size: Int = 0
        for row in bands.indices {
            let columns: Range<Int> = band(row).clamped(to: window.columns.indices)
            bands[row] = whistle_align_band(
                first: columns.lowerBound, end: columns.upperBound, origin: size + Self.margin - columns.lowerBound,
                entry: window.holdsStart && columns.lowerBound == 0 ? lateEntries[row] : Self.ceiling)
            size += Self.margin + columns.count + 1
        }
        if totals.count < size { totals.append(contentsOf: repeatElement(.zero, count: size - totals.count)) }
    }

    /// The cheapest cell of the last row, or of a column where the line ends or breaks off, if the rest of the segment is
    /// better left over.
    private func bestEnd(in window: LineWindow) -> (cell: Cell, total: Int)? {
        guard let band = bands.last else { return nil }
        var best: (row: Int, column: Int, total: Int) = (0, 0, Int(Self.ceiling))
        for column in band.columns {
            let total = Int(totals[band.origin + column].lowest)
            if total < best.total { best = (rows.count - 1, column, total) }
        }
        func leave(after column: Int, fromRow first: Int) {
            for row in rows.indices.dropFirst(first).reversed() where bands[row].columns.contains(column) {
                let total = Int(totals[bands[row].origin + column].lowest) + overhangCost(row + 1..<rows.count)
                if total < best.total { best = (row, column, total) }
            }
        }
        if window.holdsEnd { leave(after: window.columns.count - 1, fromRow: 0) }
        for start in window.mayBreakOff ? window.phraseStarts : [] {
            leave(after: start - 1, fromRow: Int(tuned.tunes.leastBeforeBreak * Float(rows.count)))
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
                    column: Int16(truncatingIfNeeded: cell.column), pitch: column.written_pitch,
                    error: rows[cell.row].pitch &+ keys[cell.lane] &- column.pitch))
            keySum += Int(keys[cell.lane])
            guard cell.row > 0 else { break }
            let previous: Cell = predecessor(of: cell)
            guard bands[previous.row].columns.contains(previous.column) else { break }
            cell = previous
        }
        let weight = Float(weightBefore[rows.count])
        return Alignment(
            cost: Float(total) / weight / Self.stepsPerSemitone,
            rows: cell.row..<end.row + 1,
            ticks: window.tick(atColumn: cell.column)..<window.tick(atColumn: end.column + 1),
            key: keySum / path.count,
            path: path.reversed(),
            overlap: Float(weightBefore[end.row + 1] - weightBefore[cell.row]) / weight,
            window: window)
    }

    private func predecessor(of cell: Cell) -> Cell {
        let above: Int = bands[cell.row - 1].origin + cell.column
        let warp: Int16 = rows[cell.row].warp_cost
        let held: Int16 = totals[above][cell.lane]
        let skipped: Int16 = totals[above - 2][cell.lane]
        let step: Int = totals[above - 1][cell.lane] <= min(held, skipped) + warp ? 1 : held <= skipped ? 0 : 2
        var lane: Int = cell.lane
        if rows[cell.row].may_drift {
            let keys: Keys = totals[above - step]
            let cameFrom: (Int) -> Bool = { keys.indices.contains($0) && keys[$0] + driftCost == keys[cell.lane] }
            lane += cameFrom(lane - 1) ? -1 : cameFrom(lane + 1) ? 1 : 0
        }
        return Cell(row: cell.row - 1, column: cell.column - step, lane: lane)
    }
}

extension whistle_align_band {
    fileprivate var columns: Range<Int> { first..<end }
}

/// What an alignment pays for, in semitones of error on one row of full weight.
struct AlignmentCosts: Sendable {
    /// Semitones between the eight keys that are tried at once.
    var keySpacing: Float
    /// The most that a wrong pitch costs, so that one wrong note cannot sink a match.
    var wrongPitch: Float
    /// The least that a pitch costs: nobody sings closer than this, so closer is no better.
    var rightPitch: Float
    /// What a pitch in the next octave costs beyond its error.
    var octaveJump: Float
    /// Holding still or skipping ahead.
    var warp: Float
    var warpInRest: Float
    /// A fresh attack in the query where the line starts no note.
    var missedOnset: Float
    /// How many times that counts against a written line, which marks all its notes, while a whistle may slur them.
    var writtenOnsetFactor: Int16
    /// Moving to the next key.
    var drift: Float
    /// A row that falls before the line's start or after its end.
    var overhang: Float
    /// Starting at a phrase, at another note, and inside a note. Starting where the line does is free.
    var phraseStart: Float
    var noteStart: Float
    var otherStart: Float

    /// A cost in the whole numbers that `Aligner` adds up.
    static func units(_ cost: Float) -> Int16 {
        Int16(clamping: (cost * Aligner.stepsPerSemitone * Aligner.fullWeight).nearestInteger)
    }
}
