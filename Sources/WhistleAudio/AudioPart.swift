/// A stretch of a recording, in seconds.
package struct AudioPart: Sendable {
    package static let whole: AudioPart = AudioPart()

    package let start: Double
    package let length: Double?

    /// A part without a length, or one that reaches past the end, stops where the recording does.
    package init(start: Double = 0, length: Double? = nil) {
        self.start = start
        self.length = length
    }

    /// The frames that the part covers at `sampleRate`: at least one, whatever the numbers are.
    func frames(at sampleRate: Int) -> Range<Int> {
        func count(_ seconds: Double) -> Int {
            seconds > 0 ? Int(min(seconds * Double(sampleRate), 1e15).rounded()) : 0
        }
        return count(start)..<count(start) + max(1, count(length ?? .infinity))
    }
}
