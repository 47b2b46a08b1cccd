/// How one line fits one segment of a query.
struct Fit: Sendable {
    let source: Source
    let alignment: Alignment
    /// The frame of the query at each row of the segment. It lets readings at different tempos be compared.
    let frames: [Int]
    /// The logarithm of how many times cheaper than chance the fit is.
    let strength: Float

    /// Seconds into the line at which the fit begins.
    var start: Double { source.line.seconds(atTick: alignment.ticks.lowerBound) }

    /// Whether a frame of the query lies in its segment.
    func covers(frame: Int) -> Bool { frames.first ?? .max <= frame && frame <= frames.last ?? .min }
}
