import WhistleSystem

/// The first stage of matching: finds where in the whole library a passage's outline fits best.
///
/// It is dynamic time warping in saturating bytes. Every path carries its own guess of the key, which follows the
/// pitches that it meets, so one scan serves all keys and any drift. A row depends only on the row before it, so
/// sixteen places of the library are worked at once.
///
/// The constants are those that kept the right tune on the shortlist most often, for real hums begun mid-tune.
struct OutlineScan: Sendable {
    struct Hit: Sendable {
        var item: Int
        /// The tick of the line at which the passage ends.
        var end: Int
        var score: UInt8
        var kind: LineTable.Kind
    }

    /// One step of the passage.
    private struct Row: Sendable {
        var level: UInt8
        /// What a path earns when the pitches agree. It earns one less for each level that they differ by.
        var reward: UInt8
        /// The most levels by which this step moves a path's key: many at first, then one.
        var pull: UInt8
        /// What every path gives back, so that a long passage does not fill the byte.
        var toll: UInt8
    }

    private typealias Lanes = SIMD16<UInt8>
    private typealias Bytes = UnsafeMutableBufferPointer<UInt8>

    /// The best path that ends at each place of the library.
    private struct Paths {
        var scores: Bytes
        var keys: Bytes
    }

    private static let reward: Float = 10
    /// The share of the reward that even a rest or a glide earns.
    private static let leastReward: Float = 0.7
    private static let firstPull: Float = 7
    /// The score of a perfect fit after tolls. Real fits seldom reach 255, and lose nothing when they do.
    private static let perfectScore: Int = 310
    /// What a path loses when it holds still or skips ahead.
    private static let warpPenalty: UInt8 = 3
    /// The head start of a path that begins where its line does.
    private static let openingBonus: UInt8 = 12
    /// Each stretch of this many steps gives one hit, so that a long line can offer several places.
    private static let stretch: Int = 48
    /// Empty steps between lines, one more than a skip can cross.
    private static let gap: Int = 2

    private let rows: [Row]

    init(_ passage: Passage) {
        let weights: [Float] = passage.outlineRows.map { Float($0.weight) / Aligner.fullWeight }
        let rewards: [Int] = weights.map {
            (Self.reward * (Self.leastReward + (1 - Self.leastReward) * $0)).nearestInteger
        }
        let excess: Int = max(0, rewards.reduce(0, +) - Self.perfectScore)
        var weightSoFar: Float = 0
        rows = passage.outlineRows.enumerated().map { index, row in
            weightSoFar += weights[index]
            return Row(
                level: Outline.level(of: Float(row.pitch) / Aligner.stepsPerSemitone),
                reward: UInt8(rewards[index]),
                pull: UInt8(max(1, (Self.firstPull * weights[index] / weightSoFar).nearestInteger)),
                toll: UInt8(excess * (index + 1) / weights.count - excess * index / weights.count))
        }
    }

    func hits(in table: LineTable) -> [Hit] {
        // Thirty-two usual lines and their paths fit the first-level cache.
        Array(table.items.indices).flatMapInBatches(of: 32, perCore: 500) { hits(among: $0, in: table) }
    }

    private func hits(among items: ArraySlice<Int>, in table: LineTable) -> [Hit] {
        var places: [Range<Int>] = []
        for item in items {
            let start: Int = (places.last?.upperBound ?? 0) + Self.gap
            places.append(start..<start + table.items[item].layout.outline.count)
        }
        let width: Int = Self.gap + ((places.last?.upperBound ?? 0) + 15) / 16 * 16
        var memory: [UInt8] = Array(repeating: 0, count: 5 * width)
        return memory.withUnsafeMutableBufferPointer { memory in
            let part: (Int) -> Bytes = { [memory] in Bytes(rebasing: memory[$0 * width..<($0 + 1) * width]) }
            let steps: Bytes = part(0)
            var paths: Paths = Paths(scores: part(1), keys: part(2))
            var next: Paths = Paths(scores: part(3), keys: part(4))
            for (item, place) in zip(items, places) {
                _ = steps[place].update(fromContentsOf: table.bytes[table.items[item].layout.outline])
                paths.scores[place.prefix(2)].update(repeating: Self.openingBonus)
            }
            // The first row only sets each path's key.
            let shift: UInt8 = 128 &- (rows.first?.level ?? 128)
            for index in 0..<width {
                paths.keys[index] = steps[index] &+ shift
            }
            for row in rows.dropFirst() {
                Self.extend(paths, to: next, along: steps, by: row)
                swap(&paths, &next)
            }
            var hits: [Hit] = []
            for (item, place) in zip(items, places) {
                Self.appendHits(
                    of: item, kind: table.items[item].kind, scores: Bytes(rebasing: paths.scores[place]), to: &hits)
            }
            return hits
        }
    }

    /// Extends every path by one row. All the buffers have the same length: a gap and whole vectors.
    @inline(never)
    private static func extend(_ paths: Paths, to next: Paths, along steps: Bytes, by row: Row) {
        let reward: Lanes = Lanes(repeating: row.reward)
        let pull: Lanes = Lanes(repeating: row.pull)
        let toll: Lanes = Lanes(repeating: row.toll)
        let warpPenalty: Lanes = Lanes(repeating: warpPenalty)
        let shift: Lanes = Lanes(repeating: 128 &- row.level)
        let nothing: Lanes = Lanes(repeating: 0)
        var index: Int = gap
        while index &+ Lanes.scalarCount <= steps.count {
            let held: Lanes = paths.scores[lanesAt: index]
            let skipped: Lanes = paths.scores[lanesAt: index &- 2]
            let even: Lanes = paths.scores[lanesAt: index &- 1]
            let warped: Lanes = held.higher(skipped).less(warpPenalty)
            let key: Lanes = paths.keys[lanesAt: index &- 2]
                .replacing(with: paths.keys[lanesAt: index], where: held .>= skipped)
                .replacing(with: paths.keys[lanesAt: index &- 1], where: even .>= warped)
            let step: Lanes = steps[lanesAt: index]
            let heardKey: Lanes = step &+ shift
            let gain: Lanes = reward.less(heardKey.higher(key) &- heardKey.lower(key))
            let score: Lanes = even.higher(warped).less(toll).more(gain)
            next.scores[lanesAt: index] = score.replacing(with: nothing, where: step .== nothing)
            next.keys[lanesAt: index] = heardKey.higher(key.less(pull)).lower(key.more(pull))
            index &+= Lanes.scalarCount
        }
    }

    /// Appends the best place of each stretch of one line.
    private static func appendHits(of item: Int, kind: LineTable.Kind, scores: Bytes, to hits: inout [Hit]) {
        let stretches: Int = (scores.count + stretch - 1) / stretch
        for number in 0..<stretches {
            // With the score above the steps left to go, the greatest value is the first of the best places.
            var best: Int = 0
            for step in scores.count * number / stretches..<scores.count * (number + 1) / stretches {
                best = max(best, Int(scores[step]) << 32 | (scores.count &- step))
            }
            let end: Int = (scores.count - (best & 0xFFFF_FFFF) + 1) * Outline.ticksPerStep
            hits.append(Hit(item: item, end: end, score: UInt8(best >> 32), kind: kind))
        }
    }
}
