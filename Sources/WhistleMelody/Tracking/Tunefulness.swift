/// Tells a melody from a steady tone, a drawled word, or the scraps of pitch in noise.
enum Tunefulness {
    /// Frames, two and a half seconds. What lies on either side of a longer pause is judged apart.
    static let longestPause: Int = 78

    /// About 0.7 seconds of pitched sound.
    private static let fewestPitchedFrames: Int = 22
    /// Semitones that a melody spans at least. Beeps and the remains of mains hum span less.
    private static let narrowestRange: Float = 0.9
    /// What the odds of singing must add up to.
    private static let leastOdds: Float = 100

    /// So few frames of pitch, with so many of rest on either side, are a click, a cough or a squeak.
    private static let longestScrap: Int = 4
    private static let restAroundScrap: Int = 15

    /// The bits of pitch that are too short and too lonely to be notes.
    static func scraps(in frames: [PitchFrame]) -> [Range<Int>] {
        frames.stretches(partedBy: restAroundScrap).filter { frames[$0].count { $0.pitch != nil } <= longestScrap }
    }

    /// Whether a stretch has enough pitch, which moves, and is whistled, played or clearly sung.
    static func isMelody(_ frames: ArraySlice<PitchFrame>, sounds: ArraySlice<SoundKind>, singing: ArraySlice<Float>)
        -> Bool
    {
        let heard: [Float] = frames.compactMap(\.pitch).sorted()
        let outliers: Int = heard.count / 20
        guard heard.count >= fewestPitchedFrames, heard[heard.count - 1 - outliers] - heard[outliers] >= narrowestRange
        else { return false }
        let tones: Int = frames.indices.count { sounds[$0] == .tone && frames[$0].pitch != nil }
        let odds: Float = singing.indices.reduce(0) { $0 + (sounds[$1] == .song ? singing[$1] : 0) }
        return tones >= fewestPitchedFrames || odds >= leastOdds
    }
}
