/// The first stage of matching: finds where in the whole library a passage's outline fits best.
///
/// It is dynamic time warping in saturating bytes. A row depends only on the row before it, so the compiler runs
/// sixteen places of the library at once on any processor.
struct OutlineScan: Sendable {
    struct Hit: Sendable {
        var item: Int
        /// The tick of the line at which the passage ends.
        var end: Int
        var score: UInt8
    }

    /// What a step earns when the outlines agree. It earns one less for each level that they differ by.
    private static let reward: UInt8 = 7
    /// What a step loses when it holds still or skips ahead.
    private static let warpPenalty: UInt8 = 2
    /// The head start of a match that begins where its line does.
    private static let openingBonus: UInt8 = 12
    /// Each stretch of this many steps gives one hit, so that a long line can offer several places.
    private static let stretch: Int = 96
    /// Empty steps between lines, one more than a skip can cross.
    private static let gap: Int = 2

    private let outline: [UInt8]

    init(outline: [UInt8]) {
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
            scores[start - 1] = Self.openingBonus
            scores[start] = Self.openingBonus
            start += outline.count + Self.gap
        }

        // A long passage would fill the byte, so some rows give a little back.
        let excess: Int = max(0, outline.count * Int(Self.reward) - 310)
        var next: [UInt8] = Array(repeating: 0, count: steps.count)
        for (row, level) in outline.enumerated() {
            let toll: Int = excess * (row + 1) / outline.count - excess * row / outline.count
            Self.advance(from: scores, to: &next, along: steps, level: level, toll: UInt8(clamping: toll))
            swap(&scores, &next)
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
        from scores: [UInt8], to next: inout [UInt8], along steps: [UInt8], level: UInt8, toll: UInt8
    ) {
        let (reward, warpPenalty): (UInt8, UInt8) = (reward, warpPenalty)
        let less: (UInt8, UInt8) -> UInt8 = { max($0, $1) &- $1 }
        scores.withUnsafeBufferPointer { scores in
            steps.withUnsafeBufferPointer { steps in
                next.withUnsafeMutableBufferPointer { next in
                    for index in 0..<steps.count &- 2 {
                        let step: UInt8 = steps[index &+ 2]
                        let gain: UInt8 = less(reward, max(step, level) &- min(step, level))
                        let warped: UInt8 = less(max(scores[index], scores[index &+ 2]), warpPenalty)
                        let best: UInt8 = less(max(scores[index &+ 1], warped), toll)
                        // A gap keeps no score. Written as a branch, this would not be vectorised.
                        next[index &+ 2] = (min(best, ~gain) &+ gain) & (0 &- min(step, 1))
                    }
                }
            }
        }
    }
}
