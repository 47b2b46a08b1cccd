/// Tells a melody from speech, a steady tone, or the scraps of pitch in noise.
enum Tunefulness {
    /// About 0.8 seconds of pitched sound.
    private static let fewestPitchedFrames: Int = 25

    static func isMelody(_ frames: [PitchFrame]) -> Bool {
        frames.count { $0.pitch != nil } >= fewestPitchedFrames
    }
}
