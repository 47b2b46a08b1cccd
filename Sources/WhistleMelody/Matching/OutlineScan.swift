/// The first stage of matching: finds where in the whole library a passage's outline fits best.
///
/// It is dynamic time warping in saturating bytes. A row depends only on the row before it, so the compiler runs
/// sixteen places of the library at once on any processor.
struct OutlineScan: Sendable {
    struct Row: Sendable {
        var level: UInt8
        var reward: UInt8
        var pull: UInt8
    }

    struct Hit: Sendable {
        var item: Int
        /// The tick of the line at which the passage ends.
        var end: Int
        var score: UInt8
    }

    /// What a step loses when it holds still or skips ahead.
    private static let warpPenalty: UInt8 = 3
    /// The head start of a match that begins where its line does.
    private static let openingBonus: UInt8 = 12
    /// Each stretch of this many steps gives one hit, so that a long line can offer several places.
    private static let stretch: Int = 48
    /// Empty steps between lines, one more than a skip can cross.
    private static let gap: Int = 2

    private let outline: [Row]

    init(outline: [Row]) {
        self.outline = outline
    }

    func hits(in catalog: Catalog) -> [Hit] {
        // Thirty-two usual lines and their scores fit the first-level cache.
        Array(catalog.items.indices).flatMapInParallel(batchesOf: 32) { hits(among: $0, in: catalog) }
    }

    private func hits(among items: ArraySlice<Int>, in catalog: Catalog) -> [Hit] {
        let width: Int = items.reduce(Self.gap) { $0 + catalog.items[$1].layout.outline.count + Self.gap }
        var steps: [UInt8] = Array(repeating: 0, count: Self.gap + (width + 31) / 32 * 32)
        var scores: [UInt8] = steps
        var start: Int = Self.gap
        for item in items {
            let outline: Range<Int> = catalog.items[item].layout.outline
            steps.replaceSubrange(start..<start + outline.count, with: catalog.bytes[outline])
            scores[start + 1] = Self.openingBonus
            scores[start] = Self.openingBonus
            start += outline.count + Self.gap
        }

        // A long passage would fill the byte, so some rows give a little back.
        let excess: Int = max(0, outline.reduce(0) { $0 + Int($1.reward) } - 310)
        let first: UInt8 = outline.first?.level ?? 128
        var keys: [UInt8] = steps.map { $0 &- first &+ 128 }
        var (next, nextKeys): ([UInt8], [UInt8]) = (Array(repeating: 0, count: steps.count), keys)
        for (index, row) in outline.enumerated().dropFirst() {
            let toll: Int = excess * (index + 1) / outline.count - excess * index / outline.count
            Self.advance(from: scores, keys, to: &next, &nextKeys, along: steps, row: row, toll: UInt8(clamping: toll))
            swap(&scores, &next)
            swap(&keys, &nextKeys)
        }

        var hits: [Hit] = []
        start = Self.gap
        for item in items {
            let count: Int = catalog.items[item].layout.outline.count
            let parts: Int = (count + Self.stretch - 1) / Self.stretch
            for part in 0..<parts {
                let stretch: ArraySlice<UInt8> = scores[
                    start + count * part / parts..<start + count * (part + 1) / parts]
                let best: UInt8 = stretch.withUnsafeBufferPointer { $0.reduce(0, max) }
                let end: Int = (stretch.firstIndex(of: best) ?? start) - start + 1
                hits.append(Hit(item: item, end: end * Outline.ticksPerStep, score: best))
            }
            start += count + Self.gap
        }
        return hits
    }

    /// One row of the warp. All three arrays have the same length.
    @inline(never)
    private static func advance(
        from scores: [UInt8], _ keys: [UInt8], to next: inout [UInt8], _ nextKeys: inout [UInt8], along steps: [UInt8],
        row: Row, toll: UInt8
    ) {
        let warpPenalty: UInt8 = warpPenalty
        let less: (UInt8, UInt8) -> UInt8 = { max($0, $1) &- $1 }
        let more: (UInt8, UInt8) -> UInt8 = { min($0, ~$1) &+ $1 }
        let shift: UInt8 = 128 &- row.level
        scores.withUnsafeBufferPointer { scores in
            keys.withUnsafeBufferPointer { keys in
                steps.withUnsafeBufferPointer { steps in
                    next.withUnsafeMutableBufferPointer { next in
                        nextKeys.withUnsafeMutableBufferPointer { nextKeys in
                            for index in 0..<steps.count &- 2 {
                                let step: UInt8 = steps[index &+ 2]
                                let heard: UInt8 = step &+ shift
                                let (k0, k1, k2): (UInt8, UInt8, UInt8) = (
                                    keys[index], keys[index &+ 1], keys[index &+ 2]
                                )
                                let (s0, s1, s2): (UInt8, UInt8, UInt8) = (
                                    scores[index], scores[index &+ 1], scores[index &+ 2]
                                )
                                let warped: UInt8 = less(max(s0, s2), warpPenalty)
                                let warpedKey: UInt8 = s2 >= s0 ? k2 : k0
                                let key: UInt8 = s1 >= warped ? k1 : warpedKey
                                let gain: UInt8 = less(row.reward, max(heard, key) &- min(heard, key))
                                next[index &+ 2] = more(less(max(s1, warped), toll), gain) & (0 &- min(step, 1))
                                nextKeys[index &+ 2] = min(max(heard, less(key, row.pull)), more(key, row.pull))
                            }
                        }
                    }
                }
            }
        }
    }
}
