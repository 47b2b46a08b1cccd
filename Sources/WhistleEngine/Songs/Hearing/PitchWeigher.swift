import WhistleSystem

/// Turns the strengths of salient pitches into how likely each is to be the tune, and collects them into a map.
struct PitchWeigher {
    /// Frames on each side through which a pitch is followed, and the semitones that it may move between two.
    private static let contourReach: Int = 3
    private static let largestMove: Float = 0.6
    /// What a pitch loses if it never moves, and the semitones a frame at which it loses nothing.
    private static let stillLoss: Float = 0.4
    private static let fullWaver: Float = 0.15
    /// Frames on each side over which the usual strength is taken: about ten seconds.
    private static let usualReach: Int = 300
    /// A pitch has full weight from this multiple of the usual strength, so a pause in the singing has little.
    private static let fullStrength: Float = 1.1
    /// The power that sets the strongest pitches apart. From 2 to 3 did alike.
    private static let contrast: Float = 2.5

    private var contours: DelayLine<SalientPitches> = DelayLine(reach: contourReach, silence: SalientPitches())
    private var surroundings: DelayLine<SalientPitches> = DelayLine(reach: usualReach, silence: SalientPitches())
    /// Of the frames in `surroundings` that are not silent, the number and the sum of the greatest strengths.
    private var soundingCount: Int = 0
    private var strengthSum: Double = 0
    private var map: SongMap = SongMap()

    mutating func add(_ frame: SalientPitches) {
        contours.push(frame)
        guard contours.hasReachedMiddle else { return }
        var middle: SalientPitches = contours[0]
        for place in middle.pitches.indices {
            middle.strengths[place] *= 1 - Self.stillLoss * (1 - waver(of: middle.pitches[place]))
        }
        weigh(after: middle)
    }

    consuming func finish() -> SongMap {
        for _ in 0..<Self.contourReach + Self.usualReach { add(SalientPitches()) }
        return map
    }

    /// From 0 for a pitch that stays put or does not last, to 1 for one that moves as a voice does.
    private func waver(of start: Float) -> Float {
        var moved: Float = 0
        var moves: Float = 0
        for direction in stride(from: -1, through: 1, by: 2) {
            var pitch: Float = start
            for distance in 1...Self.contourReach {
                guard let next = Self.continuation(of: pitch, in: contours[direction * distance]) else { break }
                moved += abs(next - pitch)
                moves += 1
                pitch = next
            }
        }
        return moves > 0 ? min(1, moved / moves / Self.fullWaver) : 0
    }

    private static func continuation(of pitch: Float, in frame: SalientPitches) -> Float? {
        frame.pitches.indices.first { abs(frame.pitches[$0] - pitch) < largestMove }.map { frame.pitches[$0] }
    }

    private mutating func weigh(after frame: SalientPitches) {
        let entering: Float = frame.strengths.max()
        let leaving: Float = surroundings.push(frame).strengths.max()
        strengthSum += Double(entering) - Double(leaving)
        soundingCount += (entering > 0 ? 1 : 0) - (leaving > 0 ? 1 : 0)
        guard surroundings.hasReachedMiddle else { return }
        var middle: SalientPitches = surroundings[0]
        let usual = Float(strengthSum) / Float(max(1, soundingCount))
        let full: Float = max(middle.strengths.max(), Self.fullStrength * usual, .leastNormalMagnitude)
        for place in middle.strengths.indices {
            middle.strengths[place] = Float.pow(middle.strengths[place] / full, Self.contrast)
        }
        map.append(middle)
    }
}
