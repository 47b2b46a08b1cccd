import CEngine
import Testing

struct AlignerTests {
    @Test(arguments: [1, 4, 5])
    func theVectorsGiveWhatPlainArithmeticDoes(width: Int) {
        let rows = [0, 24, 150, -12, 7, 30].enumerated().map { number, pitch in
            whistle_align_row(
                pitch: pitch, weight: Int16(3 + number), onset_cost: number % 2 == 0 ? 40 : 0, warp_cost: 25,
                may_drift: number == 3)
        }
        let columns = (Int16(0)..<12).map {
            whistle_align_column(pitch: $0 * $0 % 37, written_pitch: 0, attack_charge: $0 % 3, start_cost: 11 * $0)
        }
        let firsts = [0, 0, 1, 2, 3, 4]
        let bands = firsts.enumerated().map { row, first in
            whistle_align_band(
                first: first, end: first + width, origin: row * (width + 3) + 2 - first, entry: row == 1 ? 9 : 30_000)
        }
        let keys = SIMD8<Int16>(-14, -10, -6, -2, 2, 6, 10, 14)
        var totals = [SIMD8<Int16>](repeating: .zero, count: rows.count * (width + 3))
        let errors = whistle_align_errors(least: 2, most: 36, octave: 144, jump: 5)
        whistle_align(rows, bands, rows.count, columns, keys, errors, 20, &totals)

        func reached(_ row: Int, _ column: Int, _ key: Int) -> Int16 {
            let uneven = row == 0 ? 0 : min(total(row - 1, column, key), total(row - 1, column - 2, key)) + 25
            let before = row == 0 ? columns[column].start_cost : min(total(row - 1, column - 1, key), uneven)
            let distance = abs(columns[column].pitch - keys[key] - rows[row].pitch)
            let error = min(max(min(distance, abs(distance - 144) + 5), 2), 36)
            return min(30_000, before + error * rows[row].weight + columns[column].attack_charge * rows[row].onset_cost)
        }
        func total(_ row: Int, _ column: Int, _ key: Int) -> Int16 {
            guard column != firsts[row] - 1 else { return bands[row].entry }
            guard (firsts[row]..<firsts[row] + width).contains(column) else { return 30_000 }
            let neighbours = row == 2 ? [key - 1, key + 1].filter(keys.indices.contains) : []
            return neighbours.reduce(reached(row, column, key)) { min($0, reached(row, column, $1) + 20) }
        }
        for (row, band) in bands.enumerated() {
            for column in band.first - 2...band.end {
                #expect(totals[band.origin + column] == SIMD8(keys.indices.map { total(row, column, $0) }))
            }
        }
    }
}
