import CEngine
import Testing

struct SweepTests {
    /// The lengths are those of one step, of less than the shortest strips, of one full page, and of several.
    @Test(arguments: [1, 40, 700, 2_048, 2_049, 4_500])
    func theVectorsGiveWhatPlainArithmeticDoes(stepCount: Int) {
        let steps = (0..<stepCount * 17).map {
            $0 % 17 == 16 ? UInt8($0 % 3) : UInt8(truncatingIfNeeded: ($0 * $0 * 7_919) >> 7)
        }
        let rows: [UInt8] = [6, 31, 32 + 15, 64, 0, 24, 32, 1]
        var ends = [Int16](repeating: 0, count: stepCount)
        let costs = whistle_sweep_costs(start: -80, toll: 2, skip: 3, stall: 5)
        whistle_sweep(steps, stepCount, rows, [rows.count], 1, costs, &ends)

        func gain(_ row: UInt8, _ step: Int, _ key: Int) -> Int {
            guard row != 64 else { return -Int(steps[17 * step + 16]) }
            let pitchClass = (Int(row) + key) % 32
            let whole = Int(steps[17 * step + pitchClass / 2] >> (pitchClass % 2 * 4) & 15) - 6
            return (row >= 32 ? whole / 2 : whole) - 2
        }
        var best = [Int](repeating: .min, count: stepCount)
        for key in stride(from: 0, to: 32, by: 2) {
            // Each row of sums starts two steps before the song.
            var above = [Int](repeating: -80, count: stepCount + 2)
            var stalls = [Int](repeating: -128, count: stepCount)
            for row in rows {
                var sums = [-128, -128]
                for step in 0..<stepCount {
                    let gain = gain(row, step, key)
                    sums.append(max(-128, gain + max(above[step + 1], above[step] - 3, stalls[step])))
                    stalls[step] = max(-128, above[step + 1] + gain - 5)
                }
                above = sums
            }
            best = zip(best, above.dropFirst(2)).map { max($0, 256 * $1 + key) }
        }
        #expect(ends.map(Int.init) == best)
    }
}
