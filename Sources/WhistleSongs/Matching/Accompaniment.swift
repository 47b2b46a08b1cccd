/// What else sounds along a hum's path through a song, in the hum's key and time. Copies of a recording share it.
struct Accompaniment {
    /// The correlation of copies. Of pairs of unrelated songs that fit one hum, about one in a thousand reaches it.
    private static let copyLikeness: Float = 0.62
    private static let momentCount: Int = 64
    /// The pitch classes above the hum's that are kept. Every song that fits has those around the hum's own.
    private static let intervals: Range<Int> = 4..<28

    /// Of length one, or all zeros.
    private let gains: [Float]

    init(along warp: Warp) {
        var gains: [Float] = []
        gains.reserveCapacity(Self.momentCount * Self.intervals.count)
        for moment in 0..<Self.momentCount {
            let point: Warp.Point = warp.points[moment * warp.points.count / Self.momentCount]
            let first: Int = gains.count
            for interval in Self.intervals { gains.append(warp.gain(at: point, interval: interval)) }
            let mean: Float = gains[first...].reduce(0, +) / Float(Self.intervals.count)
            for index in first..<gains.count { gains[index] -= mean }
        }
        let scale: Float = 1 / max(Self.product(gains, gains), 1e-6).squareRoot()
        self.gains = gains.map { $0 * scale }
    }

    func isSame(as other: Accompaniment) -> Bool { Self.product(gains, other.gains) > Self.copyLikeness }

    private static func product(_ a: [Float], _ b: [Float]) -> Float {
        var sums: SIMD8<Float> = .zero
        let count: Int = a.count
        a.withUnsafeBytes { a in
            b.withUnsafeBytes { b in
                for index in stride(from: 0, to: count, by: 8) { sums += a.lanes(at: index) * b.lanes(at: index) }
            }
        }
        return sums.sum()
    }
}
