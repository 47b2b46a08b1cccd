import WhistleSignal
import WhistleSystem

/// A recording's melody made ready for matching: unbroken, evened in pace, and with long pauses cut short.
struct Contour: Sendable {
    struct Tick: Sendable {
        /// Semitones. A rest keeps the pitch of the note before it, as a written note runs on to the next.
        var pitch: Float
        /// How far the pitch can be trusted, from 0 to 1: little in glides and rests.
        var weight: Float
        var isRest: Bool
        var isOnset: Bool
        /// The frame of the recording that it comes from.
        var frame: Int
    }

    /// A rest keeps the median of this many frames before it.
    private static let framesHeld: Int = 4

    let ticks: [Tick]
    let secondsPerTick: Double

    /// Whether its notes are about half as long again as a usual song's.
    var isSlow: Bool { secondsPerTick > tuned.contour.slowTick * Melody.frameDuration }

    /// `tempo` above 1 reads the recording as faster than it seems, and so gives it more ticks.
    init(_ frames: ArraySlice<PitchFrame>, tempo: Double = 1) {
        let filled: [Tick] = Self.fill(frames)
        let starts: [Int] = Self.noteStarts(in: filled)
        let intervals: [Double] = zip(starts, starts.dropFirst()).map { Double($1 - $0) * Melody.frameDuration }
        let step: Double =
            (Pace.secondsPerTick(intervals: intervals) / Melody.frameDuration).clamped(to: 0.33...4) / tempo
        var ticks: [Tick] = []
        var next: Int = 0
        var resting: Int = 0
        for position in stride(from: 0, to: Double(filled.count), by: step) {
            let index: Int = min(Int(position), filled.count - 1)
            var tick: Tick = filled[index]
            tick.isOnset = filled[next..<index + 1].contains(where: \.isOnset)
            next = index + 1
            resting = tick.isRest ? resting + 1 : 0
            // People wait between phrases for as long as they like.
            if resting <= PitchFrame.longestRest { ticks.append(tick) }
        }
        self.ticks = ticks
        self.secondsPerTick = step * Melody.frameDuration
    }

    /// One tick for each frame from the first pitch to the last.
    private static func fill(_ frames: ArraySlice<PitchFrame>) -> [Tick] {
        guard let first = frames.firstIndex(where: { $0.pitch != nil }),
            let last = frames.lastIndex(where: { $0.pitch != nil })
        else { return [] }
        var ticks: [Tick] = []
        var held: Float = frames[first].pitch ?? 0
        for index in first...last {
            guard let pitch = frames[index].pitch else {
                if ticks.last?.isRest == false {
                    held = ticks.suffix(framesHeld).map(\.pitch).median ?? held
                }
                ticks.append(
                    Tick(pitch: held, weight: tuned.contour.restWeight, isRest: true, isOnset: false, frame: index))
                continue
            }
            let before: Float? = index > first ? frames[index - 1].pitch : nil
            let after: Float? = index < last ? frames[index + 1].pitch : nil
            // The first and last frames of a note count as moving.
            let movement: (Float?) -> Float = { $0.map { abs($0 - pitch) } ?? 2 * tuned.contour.halfWeightSlope }
            let slope: Float = (movement(before) + movement(after)) / 2 / tuned.contour.halfWeightSlope
            ticks.append(
                Tick(
                    pitch: pitch, weight: 1 / (1 + slope * slope), isRest: false, isOnset: frames[index].isOnset,
                    frame: index))
        }
        return ticks
    }

    /// Where notes seem to start. It is only good enough to judge the pace by.
    private static func noteStarts(in ticks: [Tick]) -> [Int] {
        var starts: [Int] = []
        var sum: Float = 0
        var weight: Float = 0
        for (index, tick) in ticks.enumerated() where !tick.isRest {
            let hasMoved: Bool =
                weight > 1
                && ticks[index...].prefix(3).allSatisfy { abs($0.pitch - sum / weight) > tuned.contour.noteChange }
            if tick.isOnset || hasMoved {
                if starts.last.map({ index - $0 >= tuned.contour.shortestNote }) ?? true { starts.append(index) }
                sum = 0
                weight = 0
            }
            sum += tick.pitch * tick.weight
            weight += tick.weight
        }
        return starts
    }
}

extension ArraySlice<Contour.Tick> {
    /// The weighted median of a few ticks' pitches, which sees through scoops and vibrato.
    var steadyPitch: Float {
        var best: (pitch: Float, spread: Float) = (0, .infinity)
        for tick in self {
            let spread: Float = reduce(0) { $0 + $1.weight * abs($1.pitch - tick.pitch) }
            if spread < best.spread { best = (tick.pitch, spread) }
        }
        return best.pitch
    }
}

/// Brings melodies toward one tempo, so that alignment need only make up the rest.
///
/// Matching counts time in ticks. A tick is one frame of a recording at a usual pace, and longer in a slow melody.
enum Pace {
    /// The length of a tick in a melody whose notes start `intervals` seconds apart.
    static func secondsPerTick(intervals: [Double]) -> Double {
        guard let median = intervals.filter({ $0 > 0 }).median else { return Melody.frameDuration }
        let sum: Double = intervals.reduce(0) { $0 + Double.log(($1 / median).clamped(to: 0.4...3)) }
        let slowness: Double = (sum / Double(intervals.count) + Double.log(median / tuned.pace.usualNote)).clamped(
            to: -6...6)
        let bound = Double.log(tuned.pace.largestResidue)
        let residue: Double = ((1 - tuned.pace.correction) * slowness).clamped(to: -bound...bound)
        return Melody.frameDuration * Double.exp(slowness - residue)
    }
}
