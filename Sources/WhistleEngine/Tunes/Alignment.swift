import CEngine

/// How a segment lies along a line.
struct Alignment: Sendable {
    struct Step: Sendable {
        var column: Int16
        /// The line's pitch as it is written, and by how much the row missed it in the key of that moment.
        var pitch: Int16
        var error: Int16
    }

    /// Semitones of error for each unit of the segment's weight, penalties included.
    var cost: Float
    /// The rows of the segment that fall within the line.
    var rows: Range<Int>
    /// The ticks of the line that they fall on.
    var ticks: Range<Int>
    /// What the line's pitch exceeds the segment's by, on average, in the steps of `Aligner`.
    var key: Int
    /// Where each of `rows` falls.
    var path: [Step]
    /// The share of the segment's weight in `rows`.
    var overlap: Float

    /// The notes of the line along the path. One that is repeated counts once.
    var noteCount: Float {
        var count: Float = 1
        var note: Int16 = path.first?.pitch ?? 0
        for step in path where Float(abs(step.pitch - note)) >= Aligner.stepsPerSemitone {
            count += 1
            note = step.pitch
        }
        return count
    }
}

/// A line of a library, and whose it is.
struct Source: Sendable {
    var kind: LineCollection.Kind
    var owner: Int64
    /// Which of its owner's lines it is.
    var number: Int
    var line: Line

    /// Nil for a decoy.
    var entry: MelodyLibrary.Entry? {
        switch kind {
        case .tune: .tune(owner)
        case .recording: .whistle(owner)
        case .decoy: nil
        }
    }
}

/// A line, and how a segment lies along it.
struct Candidate: Sendable {
    var source: Source
    var alignment: Alignment
}

/// The working memory of `OutlineScan`: a run of a pack's steps, and the best path that ends at each.
struct Paths {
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

/// Two recordings that seem to hold the same tune.
struct Pairing {
    /// A recording finds only so many of its like, however many there are.
    private static let expectedPairings: Int = 5
    /// Two groups are one when they have this share of the pairings that one group would have. So a recording that is a
    /// little like two tunes does not join them.
    private static let leastShare: Float = 0.35

    let a: Int64
    let b: Int64
    let strength: Float

    /// Joins recordings into groups, by the strongest pairings first. Both are in order.
    static func groups(of pairings: [Pairing]) -> [[Int64]] {
        var neighbours: [Int64: [Int64]] = [:]
        for pairing in pairings {
            neighbours[pairing.a, default: []].append(pairing.b)
            neighbours[pairing.b, default: []].append(pairing.a)
        }
        // A group is known by one of its recordings.
        var group: [Int64: Int64] = Dictionary(uniqueKeysWithValues: neighbours.keys.map { ($0, $0) })
        var members: [Int64: [Int64]] = group.mapValues { [$0] }
        for pairing in pairings.sorted(by: { $0.strength > $1.strength }) {
            guard let one = group[pairing.a], let other = group[pairing.b], one != other else { continue }
            let isSmaller: Bool = members[one, default: []].count < members[other, default: []].count
            let smaller: Int64 = isSmaller ? one : other
            let larger: Int64 = isSmaller ? other : one
            let moving: [Int64] = members[smaller, default: []]
            let crossing: Int = moving.reduce(0) { $0 + neighbours[$1, default: []].count { group[$0] == larger } }
            let expected: Int = moving.count * min(expectedPairings, members[larger, default: []].count)
            guard Float(crossing) >= leastShare * Float(expected) else { continue }
            for id in moving { group[id] = larger }
            members[larger, default: []] += moving
            members[smaller] = nil
        }
        return members.values.filter { $0.count > 1 }.map { $0.sorted() }.sorted { $0.lexicographicallyPrecedes($1) }
    }
}
