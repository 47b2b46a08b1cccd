import CMelodySearch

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
