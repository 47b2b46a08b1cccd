import CEngine
import WhistleSystem

/// The first stage of a search: one hum at one tempo, ready to be warped along the whole of a song's index.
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
        var promise: Float { fit + Sweep.tempoBias * Float.log(tempo) }

        /// Whether both would lead the second stage to the same path.
        func isNear(_ other: Place) -> Bool {
            abs(step - other.step) <= Sweep.nearSteps && Chromagram.distance(key, other.key) <= Sweep.nearClasses
        }
    }

    /// In the index's units. A skip costs about as much as a good row earns, and a stall nearly twice that.
    private static let costs: whistle_sweep_costs = whistle_sweep_costs(start: -80, toll: 2, skip: 3, stall: 5)
    /// Two seconds, and under a semitone.
    private static let nearSteps: Int = 12
    private static let nearClasses: Int = 2
    /// Chance fits fewer rows better. This much for each unit of the tempo's logarithm makes up for it.
    private static let tempoBias: Float = 0.2

    private let tempo: Float
    private var rows: [UInt8] = []
    /// What a path sums to if it earns nothing.
    private var emptySum: Float = Float(costs.start)
    private var weight: Float = 0

    init(_ hum: Hum, tempo: Float) {
        self.tempo = tempo
        let all: [Hum.Row] = hum.rows(ofFrames: Float(SongIndex.framesPerStep) / tempo)
        // Rests before the hum make its rows a multiple of four.
        rows = Array(repeating: UInt8(whistle_sweep_rest), count: -min(all.count, whistle_sweep_most_rows) & 3)
        for row in all.suffix(whistle_sweep_most_rows) {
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

    /// The best place in a song, and the best that is not near it. A song too short for the hum has none.
    func places(in index: UnsafeRawBufferPointer) -> [Place] {
        let steps: UnsafeRawBufferPointer = SongIndex.steps(of: index)
        let count: Int = steps.count / whistle_sweep_step_size
        let earliest: Int = rows.count * 2 / 3
        guard weight > 0, count > earliest else { return [] }
        return withUnsafeTemporaryAllocation(of: Int16.self, capacity: count) { ends in
            whistle_sweep(
                steps.assumingMemoryBound(to: UInt8.self).baseAddress, count, rows, rows.count, Self.costs,
                ends.baseAddress)
            ends[..<earliest].update(repeating: .min)
            return (0..<2).compactMap { _ in
                let best: Int16 = ends.reduce(.min, max)
                guard best > .min, let step = ends.firstIndex(of: best) else { return nil }
                ends[max(0, step - Self.nearSteps)..<min(count, step + Self.nearSteps + 1)].update(repeating: .min)
                let fit: Float = (Float(best >> 8) - emptySum) / weight / SongIndex.gainScale
                return Place(step: step, key: Int(best & 0xFF), tempo: tempo, fit: fit)
            }
        }
    }
}
