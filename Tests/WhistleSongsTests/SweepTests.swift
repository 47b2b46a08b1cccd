import CSongSearch
import Testing

struct SweepTests {
    @Test func theVectorsGiveWhatPlainArithmeticDoes() {
        let steps = (0..<40 * 17).map {
            $0 % 17 == 16 ? UInt8($0 % 3) : UInt8(truncatingIfNeeded: ($0 * $0 * 7_919) >> 5)
        }
        let rows: [UInt8] = [3, 32 + 15, 64 + 32 + 7, 128, 0, 12, 64, 32]
        var ends = [Int16](repeating: 0, count: 40)
        whistle_sweep(steps, 40, rows, rows.count, whistle_sweep_costs(start: 0, toll: 2, skip: 3, stall: 5), &ends)

        func gain(_ row: Int, _ step: Int, _ key: Int) -> Int {
            guard rows[row] != 128 else { return -Int(steps[17 * step + 16]) }
            let pitchClass = (Int(rows[row] % 16 * 2 + rows[row] / 32 % 2) + key) % 32
            let whole = Int(steps[17 * step + pitchClass / 2] >> (pitchClass % 2 * 4) & 15) - 6
            return (rows[row] >= 64 ? whole / 2 : whole) - 2
        }
        func sum(_ row: Int, _ step: Int, _ key: Int) -> Int {
            guard row >= 0 else { return 0 }
            let stalling = row > 0 ? sum(row - 2, step - 1, key) + gain(row - 1, step, key) - 5 : .min
            return gain(row, step, key) + max(sum(row - 1, step - 1, key), sum(row - 1, step - 2, key) - 3, stalling)
        }
        for step in [20, 39] {
            #expect(Int(ends[step]) == stride(from: 0, to: 32, by: 2).map { sum(7, step, $0) * 256 + $0 }.max())
        }
    }
}
