import CEngine
import WhistleSignal
import WhistleSystem

/// The first stage of a search: one hum at one tempo, ready to be warped along the whole of songs' indexes.
struct Sweep {
    /// Where a hum may end in a song.
    struct Place {
        /// Among the steps of the index.
        var step: Int
        /// The pitch classes by which the song is above the hum.
        var key: Int
        /// How many times longer the song takes than the hum.
        var tempo: Float
        /// The mean gain along the way, in standard deviations.
        var fit: Float

        /// The fit, made comparable between tempos.
        var promise: Float { fit + tuned.sweep.tempoBias * Float.log(tempo) }

        /// Whether both would lead the second stage to the same path.
        func isNear(_ other: Place) -> Bool {
            abs(step - other.step) <= Sweep.nearSteps && Chromagram.distance(key, other.key) <= Sweep.nearClasses
        }
    }

    /// In the index's units.
    fileprivate static let costs: whistle_sweep_costs = whistle_sweep_costs(
        start: -80, toll: 2, skip: tuned.sweep.skip, stall: tuned.sweep.stall)
    /// Two seconds, and under a semitone.
    private static let nearSteps: Int = 30 / SongIndex.stepSize
    private static let nearClasses: Int = 2

    fileprivate var rows: [UInt8] = []
    private let tempo: Float
    /// What a path sums to if it earns nothing.
    private var emptySum: Float = Float(costs.start)
    private var weight: Float = 0

    init(_ hum: Hum, tempo: Float) {
        self.tempo = tempo
        let all: [Hum.Row] = hum.rows(ofFrames: Float(SongIndex.stepSize * SongMap.framesPerStep) / tempo)
        // A rest before the hum makes its rows even.
        if !all.count.isMultiple(of: 2) { rows.append(UInt8(whistle_sweep_rest)) }
        for row in all {
            guard row.weight > 0.2 else {
                rows.append(UInt8(whistle_sweep_rest))
                continue
            }
            let isFaint: Bool = row.weight <= 0.6
            rows.append(UInt8(row.pitchClass + (isFaint ? whistle_sweep_faint : 0)))
            weight += isFaint ? 0.5 : 1
            emptySum -= Float(Self.costs.toll)
        }
    }

    /// The best places among a song's `ends`, no two of them near each other. A song too short for the hum has none.
    fileprivate func places(among ends: UnsafeMutableBufferPointer<Int16>, count: Int) -> [Place] {
        let earliest: Int = rows.count * 2 / 3
        guard weight > 0, ends.count > earliest else { return [] }
        ends[..<earliest].update(repeating: .min)
        return (0..<count).compactMap { _ in
            let best: Int16 = ends.reduce(.min, max)
            guard best > .min, let step = ends.firstIndex(of: best) else { return nil }
            ends[(step - Self.nearSteps..<step + Self.nearSteps + 1).clamped(to: ends.indices)].update(repeating: .min)
            let fit: Float = (Float(best >> 8) - emptySum) / weight / SongIndex.gainScale
            return Place(step: step, key: Int(best & 0xFF), tempo: tempo, fit: fit)
        }
    }
}

/// The indexes of some songs end to end. One sweep of them all fills the vectors that a short song would leave idle.
struct IndexRun {
    /// The mean fit of made-up tunes to each song. It is higher for a long song, and for one with a clear tune.
    private(set) var chances: [Float] = []
    private var ranges: [Range<Int>] = []
    private var steps: [UInt8] = []

    /// Takes the bytes of `SongIndex.encode`. Damaged ones are safe, and merely fit badly.
    mutating func append(_ index: UnsafeRawBufferPointer) {
        let count: Int = max(0, index.count - 1) / whistle_sweep_step_size
        let first: Int = ranges.last?.upperBound ?? 0
        chances.append(Float(index.first ?? 0) / SongIndex.chanceScale)
        ranges.append(first..<first + count)
        steps += UnsafeRawBufferPointer(rebasing: index.dropFirst().prefix(count * whistle_sweep_step_size))
    }

    mutating func removeAll() {
        chances = []
        ranges = []
        steps.removeAll(keepingCapacity: true)
    }

    /// The best `count` places of each sweep in each song.
    func places(of sweeps: [Sweep], count: Int) -> [(song: Int, sweep: Int, places: [Sweep.Place])] {
        let length: Int = steps.count / whistle_sweep_step_size
        return withUnsafeTemporaryAllocation(of: Int16.self, capacity: sweeps.count * length + 1) { ends in
            whistle_sweep(
                steps, length, sweeps.flatMap(\.rows), sweeps.map(\.rows.count), sweeps.count, Sweep.costs,
                ends.baseAddress)
            return ranges.indices.flatMap { song in
                sweeps.indices.map { sweep in
                    let own = UnsafeMutableBufferPointer(
                        rebasing: ends[(sweep * length + ranges[song].lowerBound)...].prefix(ranges[song].count))
                    return (song, sweep, sweeps[sweep].places(among: own, count: count))
                }
            }
        }
    }
}
