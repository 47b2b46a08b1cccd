/// What an alignment pays for, in semitones of error on one row of full weight.
///
/// The values are those that ranked real hums best; docs/matching.md says how they were chosen.
struct AlignmentCosts: Sendable {
    /// Semitones between the eight keys that are tried at once.
    var keySpacing: Float
    /// The most that a wrong pitch costs, so that one wrong note cannot sink a match.
    var wrongPitch: Float
    /// The least that a pitch costs: nobody sings closer than this, so closer is no better.
    var rightPitch: Float
    /// What a pitch in the next octave costs beyond its error.
    var octaveJump: Float
    /// Holding still or skipping ahead.
    var warp: Float
    var warpInRest: Float
    /// A fresh attack in the query where the line starts no note.
    var missedOnset: Float
    /// Moving to the next key.
    var drift: Float
    /// A row that falls before the line's start or after its end.
    var overhang: Float
    /// Starting at a phrase, at another note, and inside a note. Starting where the line does is free.
    var phraseStart: Float
    var noteStart: Float
    var otherStart: Float

    /// For the second stage, which knows neither the tempo nor the key.
    static let rough: AlignmentCosts = AlignmentCosts(
        keySpacing: 0.75, wrongPitch: 3, rightPitch: 0.25, octaveJump: 0.4, warp: 0.45, warpInRest: 0.15,
        missedOnset: 0.5, drift: 1.5, overhang: 1.2, phraseStart: 1, noteStart: 1.5, otherStart: 1.5)

    /// For the last stage, which sees the line at the query's tempo and near its key.
    static let fine: AlignmentCosts = AlignmentCosts(
        keySpacing: 0.34, wrongPitch: 3, rightPitch: 0.09, octaveJump: 0.08, warp: 1.15, warpInRest: 0.35,
        missedOnset: 0.9, drift: 1, overhang: 1.0, phraseStart: 1.5, noteStart: 4, otherStart: 4.5)

    /// A cost in the whole numbers that `Aligner` adds up.
    static func units(_ cost: Float) -> Int16 {
        Int16(clamping: (cost * Aligner.stepsPerSemitone * Aligner.fullWeight).nearestInteger)
    }
}
