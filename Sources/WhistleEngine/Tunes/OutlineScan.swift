import CEngine
import WhistleSignal
import WhistleSystem

/// The first stage of matching: finds where in a whole collection a segment's outline fits best.
///
/// It is dynamic time warping in saturating bytes. Every path carries its own guess of the key, which follows the
/// pitches that it meets, so one scan serves all keys and any drift. A path runs on from one line into the next, so
/// the part of a segment that overhangs a line costs what chance does.
struct OutlineScan: Sendable {
    /// What it costs to hold still or skip ahead.
    private static let warpCost: UInt8 = 2
    /// What it costs to begin anywhere but where a line does.
    private static let startCost: UInt8 = 6
    /// Only so much of a segment is scanned, nine seconds, which keeps a fair fit's cost inside a byte.
    private static let mostTicks: Int = 288
    /// Each stretch of this many steps gives one hit, so that a long line can offer several places.
    private static let stretch: Int = 48
    /// Lines are scanned about this many steps at a time, which fit the first-level cache with their paths.
    private static let batch: Int = 6_000
    private static let lanes: Int = Int(WHISTLE_SCAN_LANES)

    private let rows: [whistle_scan_row]
    /// Steps of an outline that are taken as one. Two make a coarse scan, which is four times as quick.
    private let stride: Int
    private let unscannedTicks: Int
    /// Whether paths that begin badly are given up. It saves a third of the time, and loses a few that end well.
    private let isPruned: Bool

    init(_ segment: Segment, isCoarse: Bool, isPruned: Bool) {
        self.isPruned = isPruned
        stride = isCoarse ? 2 : 1
        var weightSoFar: Float = 0
        let size: Int = stride * Outline.ticksPerStep
        unscannedTicks = max(0, segment.tickCount - Self.mostTicks)
        rows = segment.outlineRows(each: size).prefix(Self.mostTicks / size).map { row in
            weightSoFar += row.weight
            return whistle_scan_row(
                level: Outline.level(of: row.pitch),
                cap: UInt8(
                    (tuned.outlineScan.restCap + (tuned.outlineScan.steadyCap - tuned.outlineScan.restCap) * row.weight)
                        .nearestInteger),
                pull: UInt8(
                    max(
                        tuned.outlineScan.leastPull,
                        (tuned.outlineScan.firstPull * row.weight / weightSoFar).nearestInteger)),
                warp: Self.warpCost)
        }
    }

    /// The best `count` places, best first.
    func hits(in packs: [PackSource], count: Int) -> [Hit] {
        let shares: Int = min(Threads.coreCount, packs.count)
        let hits: [Hit] = Array(0..<shares).flatMapInBatches(of: 1, perCore: 1) { share in
            var shortlist = Shortlist(capacity: count)
            var memory: [UInt8] = []
            for number in packs.indices where share.contains(number % shares) {
                if let pack = packs[number].read() { scan(pack, using: &memory, into: &shortlist) }
            }
            return shortlist.best
        }
        return Array(hits.sorted().prefix(count))
    }

    private func scan(_ pack: OutlinePack, using memory: inout [UInt8], into list: inout Shortlist) {
        var first: Int = 0
        for last in pack.extents.indices {
            let steps: Range<Int> = pack.range(ofLine: first).lowerBound..<pack.range(ofLine: last).upperBound
            guard steps.count >= stride * Self.batch || last + 1 == pack.extents.count else { continue }
            // A path may begin before the first line, and end after the last.
            let origin: Int = steps.lowerBound - stride * (Self.lanes + rows.count)
            let width: Int =
                ((steps.upperBound - origin) / stride + rows.count + 2 * Self.stretch) / Self.lanes * Self.lanes
            let size: Int = (3 + stride) * width + Self.lanes
            if memory.count < size { memory = Array(repeating: 0, count: 2 * size) }
            memory.withUnsafeMutableBufferPointer { memory in
                let paths = Paths(in: memory, origin: origin, width: width, stride: stride)
                paths.read(pack.steps)
                paths.costs.update(repeating: Self.startCost)
                for line in first...last {
                    let start: Int = paths.place(ofStep: pack.range(ofLine: line).lowerBound)
                    paths.costs[start] = 0
                    paths.costs[start + 1] = 0
                }
                paths.extend(by: rows, cutoff: isPruned ? list.cutoff : .max)
                for line in first...last {
                    offerHits(on: line, of: pack, from: paths, to: &list)
                }
            }
            first = last + 1
        }
    }

    /// Offers the best place of each stretch of one line, among the paths that lie at least two fifths within it.
    @inline(__always)
    private func offerHits(on line: Int, of pack: OutlinePack, from paths: Paths, to list: inout Shortlist) {
        let steps: Range<Int> = pack.range(ofLine: line)
        let start: Int = paths.place(ofStep: steps.lowerBound)
        let end: Int = paths.place(ofStep: steps.upperBound) + rows.count * 3 / 5 + 1
        for from in Swift.stride(from: start + rows.count * 2 / 5, to: end, by: Self.stretch) {
            let lowest: SIMD16<UInt8> = paths.costs[lanesAt: from].lower(paths.costs[lanesAt: from + 16])
                .lower(paths.costs[lanesAt: from + 32])
            guard lowest.hasLane(atMost: list.cutoff) else { continue }
            var best: Int = from
            for place in from..<min(end, from + Self.stretch) where paths.costs[place] < paths.costs[best] {
                best = place
            }
            list.offer(
                Hit(
                    cost: paths.costs[best], key: paths.keys[best], owner: pack.extents[line].owner,
                    line: pack.number(ofLine: line),
                    end: (best - start + 1) * stride * Outline.ticksPerStep + unscannedTicks))
        }
    }
}

/// The working memory of `OutlineScan`: a run of a pack's steps, and the best path that ends at each.
private struct Paths {
    typealias Bytes = UnsafeMutableBufferPointer<UInt8>

    let steps: Bytes
    let costs: Bytes
    let keys: Bytes
    /// The steps before a coarse scan has halved them.
    private let source: Bytes
    /// The step of the pack at place 0, which may lie before its first.
    private let origin: Int
    private let stride: Int

    /// `memory` must hold `3 + stride` times `width` bytes, and one vector more to align them.
    init(in memory: Bytes, origin: Int, width: Int, stride: Int) {
        let start: Int = -Int(bitPattern: memory.baseAddress) & (Int(WHISTLE_SCAN_LANES) - 1)
        let part: (Int, Int) -> Bytes = { Bytes(rebasing: memory[(start + $0 * width)...].prefix($1 * width)) }
        costs = part(0, 1)
        keys = part(1, 1)
        steps = part(2, 1)
        source = stride == 1 ? steps : part(3, stride)
        self.origin = origin
        self.stride = stride
    }

    @inline(__always)
    func place(ofStep step: Int) -> Int { (step - origin) >> (stride - 1) }

    /// Leaves in `costs` and `keys` the best path through all of `rows` that ends at each place.
    func extend(by rows: [whistle_scan_row], cutoff: UInt8) {
        withUnsafeTemporaryAllocation(of: Int32.self, capacity: steps.count / Int(WHISTLE_SCAN_LANES)) { scratch in
            whistle_scan_outline(
                rows, rows.count, cutoff, steps.baseAddress, costs.baseAddress, keys.baseAddress, steps.count,
                scratch.baseAddress)
        }
    }

    /// Fills `steps` from a pack's. Beyond its ends lies one long note.
    func read(_ all: [UInt8]) {
        let known: Range<Int> = (origin..<origin + source.count).clamped(to: all.indices)
        source[..<(known.lowerBound - origin)].update(repeating: 0)
        source[(known.upperBound - origin)...].update(repeating: 0)
        _ = source[(known.lowerBound - origin)...].update(fromContentsOf: all[known])
        if stride > 1 { whistle_halve_outline(source.baseAddress, steps.baseAddress, steps.count) }
    }
}
