/// The rough shape of a melody, a byte for every fifth of a second.
///
/// Each byte is the pitch less the mean of the pitches around it. That is the same in every key and through drift, so
/// the whole library is scanned once rather than once a key.
enum Outline {
    static let ticksPerStep: Int = 6
    /// Steps on each side that make up the mean.
    private static let reach: Int = 8
    private static let levelsPerSemitone: Float = 3

    /// The outline of one pitch a tick. No byte of it is 0.
    static func make(from pitches: [Float]) -> [UInt8] {
        let steps: [Float] = stride(from: 0, to: pitches.count, by: ticksPerStep).map { start in
            let step: ArraySlice<Float> = pitches[start..<min(pitches.count, start + ticksPerStep)]
            return step.reduce(0, +) / Float(step.count)
        }
        return steps.indices.map { index in
            let nearby: ArraySlice<Float> = steps[max(0, index - reach)..<min(steps.count, index + reach + 1)]
            let height: Float = steps[index] - nearby.reduce(0, +) / Float(nearby.count)
            return UInt8((128 + (height * levelsPerSemitone).nearestInteger).clamped(to: 1...255))
        }
    }
}
