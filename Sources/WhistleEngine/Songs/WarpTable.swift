import CEngine
import WhistleSignal

/// The dynamic programme of the second stage: a band of cells for each row of a hum, and eight keys in each cell.
///
/// One table serves many warps, so that its memory is taken once.
struct WarpTable {
    /// Where a row fell, as in a `Warp.Point`. Keys count from the lowest.
    typealias Cell = (step: Int, key: Int, beat: Int)
    /// The cell of each row, and what they earn less their costs.
    typealias Path = (cells: [Cell], sum: Float)
    private typealias Keys = SIMD8<Float>

    private static let costs: whistle_warp_costs = whistle_warp_costs(
        skip: tuned.warp.skip, stall: tuned.warp.stall, drift: tuned.warp.drift)
    private static let impossible: Keys = Keys(repeating: -1e4)
    /// Impossible cells on each side of a band, so that the next two rows can look back without a check.
    private static let margin: Int = 6
    /// Enough for the longest hum at its slowest.
    private static let mostCells: Int = 1 << 15

    /// For each row, its steps and the cell that step 0 would have. The first two come before the hum.
    private var bands: [(steps: Range<Int>, origin: Int)] = []
    /// For each cell, the best sum of a path that ends there, and what the cell itself earns.
    private var sums: [Keys] = []
    private var gains: [Keys] = []

    /// Nil if there is no path.
    ///
    /// - Parameters:
    ///   - rows: What each earns. In one that is nil, the path may wait.
    ///   - steps: Where in `song` each row may fall. None is empty. Their ends move on by 0 to 2 a row, but for a start
    ///     after a wait.
    mutating func bestPath(of rows: [whistle_warp_row?], within steps: [Range<Int>], of song: Chromagram) -> Path? {
        guard let first = steps.first else { return nil }
        let start: Range<Int> = first.lowerBound - 2..<first.upperBound + 2
        lay(out: [start, start] + steps)
        for cell in cells(ofRow: 0) { sums[cell] = Self.impossible }
        for cell in cells(ofRow: 1) {
            sums[cell] = .zero
            gains[cell] = Self.impossible
        }
        Self.unrolled(song).withUnsafeBytes { bytes in
            guard let floats = bytes.assumingMemoryBound(to: Float.self).baseAddress else { return }
            for row in bands.indices.dropFirst(2) {
                guard let earnings = rows[row - 2] else {
                    wait(inRow: row, for: song)
                    continue
                }
                let step: Int = bands[row].steps.lowerBound
                let first = whistle_warp_cells(
                    own: bands[row].origin + step, above: bands[row - 1].origin + step,
                    two_above: bands[row - 2].origin + step)
                whistle_warp(
                    floats + step * whistle_warp_step_size, bands[row].steps.count, earnings, Self.costs, first,
                    &gains, &sums)
            }
        }
        return traceBack(through: rows, of: song)
    }

    /// Fills in a row that earns nothing, and may pass over any number of steps.
    private mutating func wait(inRow row: Int, for song: Chromagram) {
        var waiting: Keys = Self.impossible
        for step in bands[row].steps {
            let above: Keys = sums[bands[row - 1].origin + step - 1]
            sums[bands[row].origin + step] = above.higher(waiting)
            gains[bands[row].origin + step] = Self.impossible
            waiting = waiting.higher(above - tuned.warp.wait) - tuned.warp.missedVoice * song.voice[step]
        }
    }

    /// The step at which the best path to a cell of such a row began to wait.
    private func startOfWait(inRow row: Int, until step: Int, key: Int, for song: Chromagram) -> Int {
        var best: (step: Int, sum: Float) = (step, sums[bands[row - 1].origin + step - 1][key])
        var cost: Float = tuned.warp.wait
        for start in (bands[row].steps.lowerBound..<step).reversed() {
            cost += tuned.warp.missedVoice * song.voice[start]
            let sum: Float = sums[bands[row - 1].origin + start - 1][key] - cost
            if sum > best.sum { best = (start, sum) }
        }
        return best.step
    }

    /// The song as `whistle_warp` reads it, with its first and last step twice.
    private static func unrolled(_ song: Chromagram) -> [(Octave, Octave.Quarter, presence: Octave.Quarter)] {
        (-1...song.gains.count).map {
            let step: Int = $0.clamped(to: 0...song.gains.count - 1)
            return (song.gains[step], song.gains[step].quarters.0, Octave.Quarter(repeating: song.presence[step]))
        }
    }

    private func cells(ofRow row: Int) -> Range<Int> {
        bands[row].origin + bands[row].steps.lowerBound..<bands[row].origin + bands[row].steps.upperBound
    }

    private mutating func lay(out steps: [Range<Int>]) {
        var count: Int = Self.margin
        bands = steps.map { steps in
            defer { count += steps.count + Self.margin }
            return (steps, count - steps.lowerBound)
        }
        // Memory costs nothing until it is touched, whereas growing touches it twice.
        sums.reserveCapacity(Self.mostCells)
        gains.reserveCapacity(Self.mostCells)
        sums += repeatElement(Self.impossible, count: max(0, count - sums.count))
        gains += repeatElement(Self.impossible, count: max(0, count - gains.count))
        for row in bands.indices {
            for cell in cells(ofRow: row).upperBound..<cells(ofRow: row).upperBound + Self.margin {
                sums[cell] = Self.impossible
                gains[cell] = Self.impossible
            }
        }
    }

    private func traceBack(through rows: [whistle_warp_row?], of song: Chromagram) -> Path? {
        var row: Int = bands.count - 1
        let ends: [(step: Int, sum: Float)] = bands[row].steps.map { ($0, sums[bands[row].origin + $0].max()) }
        guard let end = ends.max(by: { $0.sum < $1.sum }), end.sum > Self.impossible[0] / 2 else { return nil }
        var step: Int = end.step
        var key: Int = Keys.zero.indices.first { sums[bands[row].origin + step][$0] == end.sum } ?? 0
        var cells: [Cell] = []
        var waited: Int = 0
        while row >= 2 {
            guard rows[row - 2] != nil else {
                cells.append((step, key, step + waited))
                let start: Int = startOfWait(inRow: row, until: step, key: key, for: song)
                (waited, step, row) = (waited + step - start, start - 1, row - 1)
                continue
            }
            let above: Int = bands[row - 1].origin + step
            let skipping: Keys = sums[above - 2] - Self.costs.skip
            let stalling: Keys = sums[bands[row - 2].origin + step - 1] + gains[above] - Self.costs.stall
            let best: Keys = sums[above - 1].higher(skipping.higher(stalling))
            var drifted: Keys = best + gains[bands[row].origin + step] - Self.costs.drift
            drifted[key] += Self.costs.drift
            key = (max(0, key - 1)...min(Keys.scalarCount - 1, key + 1)).max { drifted[$0] < drifted[$1] } ?? key
            let count: Int = stalling[key] == best[key] ? 2 : 1
            cells += repeatElement((step: step, key: key, beat: step + waited), count: count)
            step -= count == 1 && skipping[key] == best[key] ? 2 : 1
            row -= count
        }
        return (cells.reversed(), end.sum)
    }
}
