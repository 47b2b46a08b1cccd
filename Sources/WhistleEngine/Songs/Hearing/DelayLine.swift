/// The latest frames of a stream, seen from the one in their middle.
struct DelayLine<Frame> {
    /// How many frames there are on each side of the middle one.
    let reach: Int
    private var frames: [Frame]
    private var oldest: Int = 0
    private var pushed: Int = 0

    /// `silence` stands for what came before the stream.
    init(reach: Int, silence: Frame) {
        self.reach = reach
        frames = Array(repeating: silence, count: 2 * reach + 1)
    }

    /// Whether the stream's first frame has come as far as the middle.
    var hasReachedMiddle: Bool { pushed > reach }

    /// Adds the newest frame, and gives back the oldest.
    @discardableResult
    mutating func push(_ frame: Frame) -> Frame {
        let dropped: Frame = frames[oldest]
        frames[oldest] = frame
        oldest = oldest + 1 == frames.count ? 0 : oldest + 1
        pushed += 1
        return dropped
    }

    /// The frame that is `offset` later than the middle one.
    subscript(offset: Int) -> Frame {
        let place: Int = oldest + reach + offset
        return frames[place < frames.count ? place : place - frames.count]
    }
}
