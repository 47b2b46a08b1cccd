import CEngine
import WhistleSignal
import WhistleSystem

/// Part of a map folded into one octave: what a hum earns for each pitch class at each step.
///
/// Folding forgives a singer's octave and the listener's. Every step sums to nothing, so a busy song gains nothing.
struct Chromagram {
    /// One step, before its surroundings are taken into account.
    private struct Folded {
        var gains: Octave = .zero
        /// The weight of its likeliest pitch, and of its likeliest sung one.
        var weight: Float = 0
        var voice: Float = 0
    }

    static let classCount: Int = whistle_sweep_classes
    static let classesPerSemitone: Float = Float(classCount) / 12

    /// The map's steps on each side that count as around a step: a second.
    private static let surroundings: Int = 15
    /// A bell curve around each of a map's pitches within one octave.
    private static let bells: [Octave] = (0..<SongMap.fifthsPerOctave).map { fifths in
        let pitch = Float(SongMap.lowestPitch) + Float(fifths) / 5
        return Octave { pitchClass in
            let miss: Float = (Float(pitchClass) / classesPerSemitone - pitch).remainder(dividingBy: 12)
            return Float.exp(-miss * miss / (2 * tuned.map.tolerance * tuned.map.tolerance))
        }
    }

    /// In standard deviations of a step.
    private(set) var gains: [Octave] = []
    /// For each step, how much likelier than around it the tune is sounding, from -1 to 1.
    private(set) var presence: [Float] = []
    /// For each step, how likely it is that someone sings.
    private(set) var voice: [Float] = []

    /// Each of its `steps` is `size` of the map's. They are counted from the start of the map, and must lie within it.
    init(_ map: SongMap, steps: Range<Int>, size: Int) {
        let reach: Int = Self.surroundings / size
        let known: Range<Int> = (steps.lowerBound - reach..<steps.upperBound + reach)
            .clamped(to: 0..<map.stepCount / size)
        let leadShares: [Float] = Self.leadShares(in: map, steps: known.lowerBound * size..<known.upperBound * size)
        let folded: [Folded] = known.map {
            Self.fold(map, steps: $0 * size..<($0 + 1) * size, lead: leadShares[($0 - known.lowerBound) * size])
        }
        var around: Range<Int> = 0..<0
        var sum = Folded()
        gains.reserveCapacity(steps.count)
        for step in steps.lazy.map({ $0 - known.lowerBound }) {
            let next: Range<Int> = (step - reach..<step + reach + 1).clamped(to: folded.indices)
            for entering in folded[around.upperBound..<next.upperBound] {
                sum.gains.add(entering.gains, times: 1)
                sum.weight += entering.weight
            }
            for leaving in folded[around.lowerBound..<next.lowerBound] {
                sum.gains.add(leaving.gains, times: -1)
                sum.weight -= leaving.weight
            }
            around = next
            let share: Float = tuned.map.droneShare / Float(around.count)
            gains.append(folded[step].gains.combined(with: sum.gains) { $0 - $1 * share })
            presence.append(folded[step].weight - sum.weight / Float(around.count))
            voice.append(folded[step].voice)
        }
    }

    /// How far apart two pitch classes are, the shorter way round.
    static func distance(_ a: Int, _ b: Int) -> Int { min((a - b) & (classCount - 1), (b - a) & (classCount - 1)) }

    /// What a lead instrument counts for at each step: nothing near a voice, whose breaths must stay rests.
    private static func leadShares(in map: SongMap, steps: Range<Int>) -> [Float] {
        func sung(_ step: Int) -> Float {
            let weight: Float = (0..<map.stepCount).contains(step) ? map[step: step, place: 0].weight : 0
            return weight * weight
        }
        let reach: Int = 2 * surroundings
        var sum: Float = (steps.lowerBound - reach..<steps.lowerBound + reach).reduce(0) { $0 + sung($1) }
        return steps.map { step in
            defer { sum += sung(step + reach) - sung(step - reach) }
            return tuned.map.leadWeight * max(0, 1 - sum / Float(2 * reach) / tuned.map.singing)
        }
    }

    private static func fold(_ map: SongMap, steps: Range<Int>, lead: Float) -> Folded {
        let bells: [Octave] = bells
        let share: Float = 1 / Float(steps.count)
        var sum = Folded()
        for step in steps {
            let voice: Float = map[step: step, place: 0].weight
            var greatest: Float = 0
            for place in 0..<map.pitchesPerStep {
                let pitch: SongMap.Pitch = map[step: step, place: place]
                // A step of method 1 is two frames.
                let scale: Float = map.isOfMethodOne ? 0.5 : place < SongMap.voicePitches ? 1 : lead
                guard pitch.weight * scale > 0 else { continue }
                sum.gains.add(bells[pitch.fifths % SongMap.fifthsPerOctave], times: pitch.weight * scale * share)
                greatest = max(greatest, pitch.weight * (map.isOfMethodOne ? 1 : scale))
            }
            sum.weight += greatest * share
            sum.voice += voice * share
        }
        let mean: Float = sum.gains.mean
        let centred: Octave = sum.gains.map { $0 - mean }
        let scale: Float = 1 / max(centred.map { $0 * $0 }.mean.squareRoot(), tuned.map.faintest)
        sum.gains = centred.map { $0 * scale }
        return sum
    }
}

/// A value for each of 32 pitch classes. The compiler makes far better code of four short vectors than of one long one.
struct Octave {
    typealias Quarter = SIMD8<Float>

    static let zero: Octave = Octave(quarters: (.zero, .zero, .zero, .zero))

    var quarters: (Quarter, Quarter, Quarter, Quarter)

    @inline(__always)
    var mean: Float { ((quarters.0 + quarters.1) + (quarters.2 + quarters.3)).sum() / Float(Chromagram.classCount) }

    /// Pitch classes go round, so any number is one.
    subscript(pitchClass: Int) -> Float {
        let place: Int = pitchClass & (Chromagram.classCount - 1)
        return withUnsafeBytes(of: quarters) { $0.assumingMemoryBound(to: Float.self)[place] }
    }

    @inline(__always)
    func combined(with other: Octave, by combine: (Quarter, Quarter) -> Quarter) -> Octave {
        Octave(
            quarters: (
                combine(quarters.0, other.quarters.0), combine(quarters.1, other.quarters.1),
                combine(quarters.2, other.quarters.2), combine(quarters.3, other.quarters.3)
            ))
    }

    @inline(__always)
    func map(_ transform: (Quarter) -> Quarter) -> Octave { combined(with: self) { own, _ in transform(own) } }

    @inline(__always)
    mutating func add(_ other: Octave, times weight: Float) { self = combined(with: other) { $0 + $1 * weight } }
}

extension Octave {
    init(_ value: (_ pitchClass: Int) -> Float) {
        func quarter(_ number: Int) -> Quarter { Quarter(Quarter.zero.indices.map { value(8 * number + $0) }) }
        quarters = (quarter(0), quarter(1), quarter(2), quarter(3))
    }
}
