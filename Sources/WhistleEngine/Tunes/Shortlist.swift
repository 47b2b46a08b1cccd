/// A place where the outline of a segment fits a line. The better of two is the lesser.
struct Hit: Comparable, Sendable {
    var cost: UInt8
    /// What the line's pitch exceeds the segment's by at the end, in the levels of `Outline`.
    var key: UInt8
    var owner: Int64
    /// Which of its owner's lines it is on.
    var line: Int
    /// The tick of the line at which the segment ends. It may lie beyond the line's last.
    var end: Int

    static func < (a: Hit, b: Hit) -> Bool { (a.cost, a.owner, a.line, a.end) < (b.cost, b.owner, b.line, b.end) }
}

/// Keeps the best few of very many hits, which are offered in the order of their places.
struct Shortlist {
    /// A chorus that comes six times must not take six places.
    private static let mostPerLine: Int = 3

    /// A hit that costs more than this is not worth offering.
    private(set) var cutoff: UInt8 = .max
    private let capacity: Int
    private var hits: [Hit] = []
    /// How many hits there are of each cost, and of all costs up to the cutoff.
    private var counts: [Int] = Array(repeating: 0, count: 256)
    private var total: Int = 0

    init(capacity: Int) {
        self.capacity = capacity
    }

    /// The best hits, and a few that tie with the last of them.
    var best: [Hit] { hits.filter { $0.cost <= cutoff } }

    mutating func offer(_ hit: Hit) {
        guard hit.cost <= cutoff else { return }
        let last: Range<Int> = hits.indices.suffix(Self.mostPerLine)
        if last.count == Self.mostPerLine, hits[last].allSatisfy({ $0.line == hit.line && $0.owner == hit.owner }),
            let worst = last.max(by: { hits[$0] < hits[$1] })
        {
            guard hit < hits[worst] else { return }
            count(hits.remove(at: worst), as: -1)
        }
        hits.append(hit)
        count(hit, as: 1)
        while cutoff > 0, total - counts[Int(cutoff)] >= capacity {
            total -= counts[Int(cutoff)]
            cutoff -= 1
        }
    }

    private mutating func count(_ hit: Hit, as change: Int) {
        guard hit.cost <= cutoff else { return }
        counts[Int(hit.cost)] += change
        total += change
    }
}
