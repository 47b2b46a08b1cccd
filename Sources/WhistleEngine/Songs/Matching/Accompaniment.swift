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
        let count: Int = Self.intervals.count
        var gains: [Float] = Array(repeating: 0, count: Self.momentCount * count)
        for moment in 0..<Self.momentCount {
            let point: Warp.Point = warp.points[moment * warp.points.count / Self.momentCount]
            let lowest: Int = point.pitchClass + Self.intervals.lowerBound
            withUnsafeBytes(of: warp.song.gains[point.step].quarters) { bytes in
                let octave: UnsafeBufferPointer<Float> = bytes.assumingMemoryBound(to: Float.self)
                func gain(_ place: Int) -> Float { octave[(lowest &+ place) & (Chromagram.classCount - 1)] }
                let mean: Float = (0..<count).reduce(0) { $0 + gain($1) } / Float(count)
                for place in 0..<count { gains[moment &* count &+ place] = gain(place) - mean }
            }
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
