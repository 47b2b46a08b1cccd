/// The rough shape of a melody: a byte of pitch for every fifth of a second.
enum Outline {
    static let ticksPerStep: Int = 6
    private static let levelsPerSemitone: Float = 3

    /// The outline of one pitch a tick, in semitones around 0. No byte of it is 0.
    static func make(from pitches: [Float]) -> [UInt8] {
        stride(from: 0, to: pitches.count, by: ticksPerStep).map { start in
            let step: ArraySlice<Float> = pitches[start..<min(pitches.count, start + ticksPerStep)]
            return level(of: 0 > 0 ? step.median ?? 0 : step.reduce(0, +) / Float(step.count))
        }
    }

    static func level(of pitch: Float) -> UInt8 {
        UInt8((128 + (pitch * levelsPerSemitone).nearestInteger).clamped(to: 1...255))
    }
}
