import WhistleSystem

/// Tells a melody from speech, a steady tone, or the scraps of pitch in noise.
enum Tunefulness {
    /// About 0.7 seconds of pitched sound.
    private static let fewestPitchedFrames: Int = 22
    /// Semitones that a melody spans at least. Beeps and the remains of mains hum span less.
    private static let narrowestRange: Float = 0.9
    /// A pitch is held when it stays within `heldRange` semitones for this many frames, about a sixth of a second.
    private static let heldFrames: Int = 5
    private static let heldRange: Float = 0.6
    /// Frames of one pause that count against a voice. A longer pause says nothing more.
    private static let longestPause: Int = 12

    /// Whether there is enough pitch, and it moves.
    static func hasNotes(_ pitches: [Float?]) -> Bool {
        let heard: [Float] = pitches.compactMap { $0 }.sorted()
        guard heard.count >= fewestPitchedFrames else { return false }
        let outliers: Int = heard.count / 20
        return heard[heard.count - 1 - outliers] - heard[outliers] >= narrowestRange
    }

    /// Whether a voice is singing or humming rather than speaking.
    ///
    /// A singer holds several different pitches, at an even loudness and with few breaks. A speaker's pitch and
    /// loudness never settle.
    static func isSung(_ pitches: [Float?], powers: [Float]) -> Bool {
        var slides: [Float] = []
        var flutters: [Float] = []
        var pitched: Int = 0
        var paused: Int = 0
        var pause: Int = 0
        for index in pitches.indices {
            guard let pitch = pitches[index] else {
                pause += 1
                continue
            }
            if pause == 0, index > 0, let previous = pitches[index - 1] {
                slides.append(abs(pitch - previous))
                flutters.append(abs(Float.log(powers[index] / powers[index - 1])))
            }
            paused += pitched > 0 ? min(pause, longestPause) : 0
            pitched += 1
            pause = 0
        }
        guard let slide = slides.median, let flutter = flutters.median else { return false }

        let held: [Float] = heldPitches(pitches)
        let middle: Float = held.median ?? 0
        let spread: Float = held.reduce(0) { $0 + abs($1 - middle) } / Float(max(1, held.count))
        // Plain notes are a melody however clipped they are.
        if spread > 1.2, 3 * held.count > 2 * pitched { return true }

        // A logistic regression on 540 hums and songs against 76 clips of real and synthetic speech.
        let pitchedShare: Float = Float(pitched) / Float(pitched + paused)
        let odds: Float =
            3.3 * min(2, spread) + 14.4 * pitchedShare - 2.9 * Float.log(slide + 0.03) - 6.1 * Float.log(flutter + 0.03)
        return odds > 24.5
    }

    private static func heldPitches(_ pitches: [Float?]) -> [Float] {
        var held: [Float] = []
        var taken: Int = 0
        for start in 0..<max(0, pitches.count - heldFrames + 1) {
            let stretch: ArraySlice<Float?> = pitches[start..<start + heldFrames]
            let lowest: Float = stretch.reduce(.infinity) { min($0, $1 ?? -.infinity) }
            guard stretch.allSatisfy({ ($0 ?? .infinity) - lowest < heldRange }) else { continue }
            held += pitches[max(taken, start)..<stretch.endIndex].lazy.compactMap { $0 }
            taken = stretch.endIndex
        }
        return held
    }
}
