import CEngine
import Testing
import WhistleSignal

/// Holds the vector code of the first stage to its definition, worked one step at a time.
struct SweepTests {
    private func gain(of kind: Int, key: Int, step: ArraySlice<UInt8>) -> Int {
        let presence = Int(Int8(bitPattern: step[step.startIndex + 2]))
        guard kind < whistle_sweep_classes else {
            return kind == whistle_sweep_sounding ? presence : kind == whistle_sweep_quiet ? -presence : 0
        }
        let peaks = step.prefix(2).map { (pitch: Int($0 >> 3), height: Int($0 & 7)) }
        let flanks = peaks.map { peak in
            let distance = min((peak.pitch - kind - key) & 31, (kind + key - peak.pitch) & 31)
            return max(0, peak.height - max(0, 2 * distance - 1))
        }
        return max(flanks[0], flanks[1]) + presence / 2 - (peaks[0].height + peaks[1].height + 4) / 8
            - whistle_sweep_toll
    }

    /// The sums after a wait, which may have begun in the same strip or in the last 20 steps of the one before.
    private func waiting(_ sums: [Int], steps: Range<Int>, in bytes: [UInt8]) -> [Int] {
        let costs = steps.map { max(0, Int(Int8(bitPattern: bytes[3 * $0 + 2]))) + ($0 % 4 == 0 ? 1 : 0) }
        return sums.indices.map { end in
            let first = max(0, end - end % whistle_sweep_strip - 20)
            return (first...end).map { sums[$0] - costs[$0..<end].reduce(0, +) }.reduce(.min, max)
        }
    }

    @Test(arguments: [5, 64, 150]) func everyStripGetsTheSumOfItsBestPath(strips: Int) {
        var random = SeededRandom(seed: UInt64(strips))
        let (length, blocks) = (strips * whistle_sweep_strip, 7)
        let bytes = (0..<3 * length).map {
            UInt8(truncatingIfNeeded: $0 % 3 == 2 ? random.next(below: 7) - 3 : random.next(below: 256))
        }
        let terms = (0..<blocks * whistle_sweep_terms).map {
            whistle_sweep_term(
                kind: UInt8(
                    $0 / whistle_sweep_terms == 3 ? whistle_sweep_wait : random.next(below: whistle_sweep_wait)),
                lag: UInt8(random.next(below: whistle_sweep_block)))
        }
        var ends = Array(repeating: whistle_sweep_end(), count: strips)
        whistle_sweep(bytes, strips, terms, [blocks], 1, &ends)

        // Paths that end in the first strips may begin before the song. The others include both sides of a page's edge.
        for strip in Set([3, 4, 63, strips - 62, strips - 61, strips - 65, strips - 64, strips - 63, strips - 1])
        where (3..<strips).contains(strip) {
            let steps = (strip - 3) * whistle_sweep_strip..<(strip + 1) * whistle_sweep_strip
            let best = stride(from: 0, to: whistle_sweep_classes, by: 2).map { key in
                var sums = steps.map { _ in whistle_sweep_start }
                for block in 0..<blocks {
                    guard block != 3 else {
                        sums = waiting(sums, steps: steps, in: bytes)
                        continue
                    }
                    sums = sums.indices.map { place in
                        guard place > whistle_sweep_block else { return -1_000 }
                        let before = sums[(place - whistle_sweep_block - 1)...].prefix(3).reduce(.min, max)
                        return terms[(block * whistle_sweep_terms)...].prefix(whistle_sweep_terms).reduce(before) {
                            let step = bytes[(3 * (steps.lowerBound + place - Int($1.lag)))...].prefix(3)
                            return $0 + gain(of: Int($1.kind), key: key, step: step)
                        }
                    }
                }
                return sums.suffix(whistle_sweep_strip).reduce(.min, max)
            }
            #expect(Int(ends[strip].sum) == best.max() && best[Int(ends[strip].key) / 2] == best.max())
        }
    }
}
