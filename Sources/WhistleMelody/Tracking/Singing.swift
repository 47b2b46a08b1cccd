import WhistleSystem

/// Tells a voice that sings or hums from one that speaks.
///
/// A singer holds pitches, at an even loudness, in one timbre and with few breaks. A speaker's never settle.
enum Singing {
    /// Frames of a rest that is a break in the voice. A longer one is a pause, and says nothing.
    private static let longestBreak: Int = 10
    private static let oddsInBreak: Float = -5.9
    /// What a frame of `Staccato` counts for at least, which is about what one of plain singing does.
    private static let oddsInStaccato: Float = 3

    /// For each frame, its evidence that the voice sings: above 0 for song, below for talk, and 0 in a pause.
    ///
    /// The mean over 40 frames is a logistic regression, of 600 hums and songs against 336 clips of speech from
    /// espeak-ng and Piper, about half of each with echo, noise or a telephone's band.
    static func odds(of voice: PitchTrack, in detections: Detections) -> [Float] {
        var odds: [Float] = Array(repeating: 0, count: voice.pitches.count)
        var previousEnd: Int?
        let runs: [Range<Int>] = voice.pitches.map { PitchFrame(pitch: $0) }.stretches(partedBy: 0)
        for run in runs {
            if let previousEnd, run.lowerBound - previousEnd <= longestBreak {
                for index in previousEnd..<run.lowerBound { odds[index] = oddsInBreak }
            }
            previousEnd = run.upperBound
            let pitches: [Float] = voice.pitches[run].compactMap { $0 }
            let held: [Float] = Self.held(pitches, frames: 5, within: 0.6)
            let still: [Float] = Self.held(pitches, frames: 4, within: 0.25)
            let levels: [Float] = voice.powers[run].map { Float.log($0 + .leastNormalMagnitude) }
            for (place, index) in run.enumerated() {
                odds[index] =
                    3.7 * held[place] + 5.2 * still[place] - 10.5
                    - 3.7 * Float.log(min(2, flutter(of: levels, at: place)) + 0.05)
                    - 3.6 * Float.log(min(3, swell(of: levels, at: place)) + 0.1)
                    - 4.3 * Float.log(detections.flux[index] + 0.03)
            }
        }
        for index in Staccato.stretches(of: runs, in: voice.pitches).joined() where odds[index] != 0 {
            odds[index] = max(odds[index], oddsInStaccato)
        }
        return odds
    }

    /// The mean change of level from a frame to its neighbours.
    private static func flutter(of levels: [Float], at place: Int) -> Float {
        let near: ClosedRange<Int> = max(0, place - 1)...min(levels.count - 1, place + 1)
        return levels[near].reduce(0) { $0 + abs($1 - levels[place]) } / Float(max(1, near.count - 1))
    }

    /// The change of level across five frames.
    private static func swell(of levels: [Float], at place: Int) -> Float {
        abs(levels[min(levels.count - 1, place + 2)] - levels[max(0, place - 2)])
    }

    /// 1 for each pitch that is among so many frames within so many semitones, else 0.
    private static func held(_ pitches: [Float], frames: Int, within range: Float) -> [Float] {
        var held: [Float] = Array(repeating: 0, count: pitches.count)
        for start in 0..<max(0, pitches.count - frames + 1) {
            let stretch: ArraySlice<Float> = pitches[start..<start + frames]
            guard (stretch.max() ?? 0) - (stretch.min() ?? 0) < range else { continue }
            held.replaceSubrange(stretch.indices, with: repeatElement(1, count: frames))
        }
        return held
    }
}
