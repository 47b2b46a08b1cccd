/// The rough shape of a melody, which the first stage of matching scans: a byte of pitch for every quarter of a second.
enum Outline {
    /// Six ticks name one more real hum in a hundred, but the scan then takes nearly twice as long.
    static let ticksPerStep: Int = 8
    /// Coarse enough that a passage's score fits a byte.
    private static let levelsPerSemitone: Float = 3

    /// The outline of one pitch a tick.
    static func make(from pitches: [Float]) -> [UInt8] {
        stride(from: 0, to: pitches.count, by: ticksPerStep).map { start in
            let step: ArraySlice<Float> = pitches[start..<min(pitches.count, start + ticksPerStep)]
            return level(of: step.reduce(0, +) / Float(step.count))
        }
    }

    /// The byte for a pitch in semitones from the melody's middle. It is never 0.
    static func level(of pitch: Float) -> UInt8 {
        UInt8((128 + (pitch * levelsPerSemitone).nearestInteger).clamped(to: 1...255))
    }
}
