import CEngine
import WhistleSystem

/// Part of a map folded into one octave: what a hum earns for each pitch class at each step.
///
/// Folding forgives a singer's octave and the listener's. Every step sums to nothing, so a busy song gains nothing.
struct Chromagram {
    static let classCount: Int = whistle_sweep_classes
    static let classesPerSemitone: Float = Float(classCount) / 12

    /// Semitones by which a hum may miss: the deviation of a bell curve. From 0.6 to 0.85 did alike.
    private static let tolerance: Float = 0.72
    /// A step that varies less than this is not raised to full contrast, since little in it is a tune.
    private static let faintest: Float = 0.15
    /// Drones and held chords earn less: this share of the mean of the frames around, a second each way, is taken off.
    private static let droneShare: Float = 0.5
    private static let droneFrames: Int = 30
    /// A bell curve around each of a map's pitches within one octave.
    private static let bells: [Octave] = (0..<12 * SongMap.stepsPerSemitone).map { steps in
        let pitch = Float(SongMap.lowestPitch) + Float(steps) / Float(SongMap.stepsPerSemitone)
        return Octave { pitchClass in
            let miss: Float = (Float(pitchClass) / classesPerSemitone - pitch).remainder(dividingBy: 12) / tolerance
            return Float.exp(-miss * miss / 2)
        }
    }

    /// In standard deviations of a step.
    private(set) var gains: [Octave] = []
    /// For each step, how much likelier than around it the tune is sounding, from -1 to 1.
    private(set) var presence: [Float] = []

    /// `steps` are counted from the start of the map, and must lie within it.
    init(_ map: SongMap, steps: Range<Int>, framesPerStep: Int) {
        let reach: Int = Self.droneFrames / framesPerStep
        let known: Range<Int> = (steps.lowerBound - reach..<steps.upperBound + reach)
            .clamped(to: 0..<map.frameCount / framesPerStep)
        let folded: [(gains: Octave, weight: Float)] = known.map {
            Self.fold(map, frames: $0 * framesPerStep..<($0 + 1) * framesPerStep)
        }
        var around: Range<Int> = 0..<0
        var gainSum: Octave = .zero
        var weightSum: Float = 0
        for step in steps.lazy.map({ $0 - known.lowerBound }) {
            let next: Range<Int> = (step - reach..<step + reach + 1).clamped(to: folded.indices)
            for entering in folded[around.upperBound..<next.upperBound] {
                gainSum.add(entering.gains, times: 1)
                weightSum += entering.weight
            }
            for leaving in folded[around.lowerBound..<next.lowerBound] {
                gainSum.add(leaving.gains, times: -1)
                weightSum -= leaving.weight
            }
            around = next
            let share: Float = Self.droneShare / Float(around.count)
            gains.append(folded[step].gains.combined(with: gainSum) { $0 - $1 * share })
            presence.append(folded[step].weight - weightSum / Float(around.count))
        }
    }

    /// How far apart two pitch classes are, the shorter way round.
    static func distance(_ a: Int, _ b: Int) -> Int { min((a - b) & (classCount - 1), (b - a) & (classCount - 1)) }

    /// The gains of some frames, and the mean weight of their likeliest pitches.
    private static func fold(_ map: SongMap, frames: Range<Int>) -> (gains: Octave, weight: Float) {
        let bells: [Octave] = bells
        var sum: Octave = .zero
        var weightSum: Float = 0
        for frame in frames {
            var greatest: Float = 0
            for place in 0..<SongMap.pitchesPerFrame {
                let (steps, weight): (Int, Float) = map[frame: frame, place: place]
                sum.add(bells[steps % (12 * SongMap.stepsPerSemitone)], times: weight)
                greatest = max(greatest, weight)
            }
            weightSum += greatest
        }
        let mean: Float = sum.mean
        let centred: Octave = sum.map { $0 - mean }
        let scale: Float = 1 / max(centred.map { $0 * $0 }.mean.squareRoot(), faintest * Float(frames.count))
        return (centred.map { $0 * scale }, weightSum / Float(frames.count))
    }
}
