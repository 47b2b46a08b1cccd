import CEngine
import WhistleModel
import WhistleSignal
import WhistleSystem

/// The first stage of a search: one hum at one tempo, ready to be warped along the whole of songs' indexes.
struct Sweep {
    /// Where a hum may end in a song.
    struct Place {
        /// Among the steps of the map.
        var step: Int
        /// The pitch classes by which the song is above the hum.
        var key: Int
        /// How many times longer the song takes than the hum.
        var tempo: Float
        /// The mean gain along the way, in standard deviations, made comparable between tempos.
        var promise: Float

        /// Whether both would lead the second stage to the same path.
        func isNear(_ other: Place) -> Bool {
            abs(step - other.step) <= Sweep.nearSteps && Chromagram.distance(key, other.key) <= Sweep.nearClasses
        }
    }

    /// Two seconds, and under a semitone.
    private static let nearSteps: Int = 30
    private static let nearClasses: Int = 2
    /// The map's steps within which a row is at the edge of a note.
    private static let edgeSteps: Int = 4

    /// Each counts the same, so a row that matters gives two, and one within a long note may give none.
    fileprivate var terms: [whistle_sweep_term] = []
    private let tempo: Float
    private let grain: SongGrain
    private let handicap: Float
    private let rowCount: Int
    private var pitchCount: Float = 0

    init(_ hum: Hum, tempo: Float, grain: SongGrain) {
        let rows: [Hum.Row] = hum.rows(ofFrames: Float(grain.rawValue * SongMap.framesPerStep) / tempo)
        self.tempo = tempo
        self.grain = grain
        handicap = tuned.sweep.tempoBias * Float.log(tempo)
        rowCount = rows.count
        let reach: Int = Self.edgeSteps / grain.rawValue
        var owed: Float = 0
        for end in stride(from: rows.count, to: 0, by: -whistle_sweep_block).reversed() {
            // A path can wait only between blocks, so it does at the nearest such place.
            let near: Range<Int> = (end - whistle_sweep_block - 1..<end - 1).clamped(to: rows.indices)
            if !terms.isEmpty, rows[near].contains(where: \.mayWait) { add([], filledWith: whistle_sweep_wait) }
            var wanted: [(term: whistle_sweep_term, need: Float)] = []
            for index in max(0, end - whistle_sweep_block)..<end {
                /// Gives what is left over.
                func want(_ amount: Float, of kind: Int) -> Float {
                    guard amount >= 0.5 else { return amount }
                    wanted.append((whistle_sweep_term(kind: UInt8(kind), lag: UInt8(end - 1 - index)), amount))
                    return want(amount - 1, of: kind)
                }
                let row: Hum.Row = rows[index]
                let around: Float = rows[max(0, index - reach)].share + rows[min(rows.count - 1, index + reach)].share
                let presence: Float = tuned.sweep.edgeWeight * (2 * row.share - around) - (row.weight > 0 ? 0 : 1)
                if row.weight > 0 { owed = want(owed + row.emphasis, of: row.pitchClass) }
                _ = want(abs(presence), of: presence > 0 ? whistle_sweep_sounding : whistle_sweep_quiet)
            }
            let kept: [whistle_sweep_term] = wanted.sorted { $0.need > $1.need }.prefix(whistle_sweep_terms).map(\.term)
            add(kept, filledWith: whistle_sweep_nothing)
        }
    }

    private mutating func add(_ block: [whistle_sweep_term], filledWith kind: Int) {
        terms += block
        terms += repeatElement(whistle_sweep_term(kind: UInt8(kind), lag: 0), count: whistle_sweep_terms - block.count)
        pitchCount += Float(block.count { $0.kind < whistle_sweep_classes })
    }

    /// Nil so near a song's start that the path began in the song before.
    fileprivate func place(of end: whistle_sweep_end, inStrip strip: Int) -> Place? {
        let step: Int = strip * whistle_sweep_strip + Int(end.step)
        guard step >= rowCount * 2 / 3, pitchCount > 0 else { return nil }
        let mean = Float(Int(end.sum) - whistle_sweep_start) / pitchCount + Float(whistle_sweep_toll)
        return Place(
            step: (step + 1) * grain.rawValue - 1, key: Int(end.key), tempo: tempo,
            promise: mean / SongIndex.gainScale + handicap)
    }
}

/// The indexes of some songs end to end. One sweep of them all fills the vectors that a short song would leave idle.
struct IndexRun {
    /// A song's best place, and the best of those that are not near it.
    struct Places {
        private(set) var best: Sweep.Place?
        private(set) var second: Sweep.Place?

        fileprivate mutating func add(_ place: Sweep.Place) {
            guard place.promise > second?.promise ?? -.infinity else { return }
            let isNew: Bool = best?.isNear(place) != true
            if place.promise > best?.promise ?? -.infinity {
                if isNew { second = best }
                best = place
            } else if isNew {
                second = place
            }
        }
    }

    private static let stripSize: Int = whistle_sweep_strip * whistle_sweep_step_size

    /// How well made-up tunes fit each song. It is higher for a long song, and for one with a clear tune.
    private(set) var chances: [Float] = []
    private var strips: [Range<Int>] = []
    private var steps: [UInt8] = []

    /// Memory costs nothing until it is touched, whereas growing touches it twice.
    init() { steps.reserveCapacity(1 << 20) }

    /// Takes one of `SongMap.indexes`. Damaged ones are safe, and merely fit badly.
    mutating func append(_ index: UnsafeRawBufferPointer) {
        let first: Int = steps.count / Self.stripSize
        chances.append(Float(index.first ?? 0) / SongIndex.chanceScale)
        steps += UnsafeRawBufferPointer(rebasing: index.dropFirst())
        steps += repeatElement(0, count: (Self.stripSize - steps.count % Self.stripSize) % Self.stripSize)
        strips.append(first..<steps.count / Self.stripSize)
    }

    /// For each song, where each hum fits. A hum has a sweep for each of its tempos.
    func places(of hums: [[Sweep]]) -> [[Places]] {
        let sweeps: [Sweep] = hums.flatMap { $0 }
        let count: Int = steps.count / Self.stripSize
        var ends: [whistle_sweep_end] = Array(repeating: whistle_sweep_end(), count: count * sweeps.count)
        let blocks: [Int] = sweeps.map { $0.terms.count / whistle_sweep_terms }
        whistle_sweep(steps, count, sweeps.flatMap(\.terms), blocks, sweeps.count, &ends)
        return strips.map { own in
            var next: Int = 0
            return hums.map { tempos in
                var places = Places()
                for sweep in tempos {
                    for strip in own {
                        let end: whistle_sweep_end = ends[strip * sweeps.count + next]
                        if let place = sweep.place(of: end, inStrip: strip - own.lowerBound) { places.add(place) }
                    }
                    next += 1
                }
                return places
            }
        }
    }
}
