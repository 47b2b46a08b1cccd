/// Tries one query on songs: it sweeps each one's index, and can then warp the promising ones.
struct Tryout {
    /// A song that has been swept.
    struct Entrant {
        var id: Int64
        var chance: Float
        /// For each hum, its best places, best first.
        var places: [[Sweep.Place]]
        var promise: Float
    }

    /// How many times longer a song may take than its hum. Warping covers what lies between and somewhat beyond:
    /// three tempos, or five, named no more songs.
    private static let tempos: [Float] = [0.82, 1.22]
    /// How much of a song's chance level is taken from its promise.
    private static let chanceShare: Float = 0.9
    private static let placesPerHum: Int = 2

    private let sweeps: [[Sweep]]
    /// For each hum, its rows for the second stage at each tempo.
    private let rows: [[Float: [Hum.Row]]]
    private var entrants: [Entrant] = []

    init(_ hums: [Hum]) {
        sweeps = hums.map { hum in Self.tempos.map { Sweep(hum, tempo: $0) } }
        rows = hums.map { hum in
            Dictionary(
                uniqueKeysWithValues: Self.tempos.map { ($0, hum.rows(ofFrames: Float(Warp.framesPerStep) / $0)) })
        }
    }

    /// The most promising first.
    var ranked: [Entrant] { entrants.sorted { $0.promise > $1.promise } }

    mutating func enter(_ id: Int64, index: UnsafeRawBufferPointer) {
        let places: [[Sweep.Place]] = sweeps.map { sweeps in
            var kept: [Sweep.Place] = []
            for place in sweeps.flatMap({ $0.places(in: index) }).sorted(by: { $0.promise > $1.promise })
            where kept.count < Self.placesPerHum && !kept.contains(where: place.isNear) {
                kept.append(place)
            }
            return kept
        }
        let chance: Float = SongIndex.chance(of: index)
        let promise: Float = places.reduce(0) { $0 + ($1.first?.promise ?? 0) - Self.chanceShare * chance }
        entrants.append(Entrant(id: id, chance: chance, places: places, promise: promise))
    }

    /// Takes in the entrants of a copy.
    mutating func merge(_ other: Tryout) { entrants += other.entrants }

    /// For each hum, how it fits its best few places.
    func fits(of entrant: Entrant, places count: Int, in map: SongMap, using table: inout WarpTable) -> [[SongFit]] {
        zip(entrant.places, rows).map { places, rows in
            places.prefix(count).compactMap { place in
                Warp(rows[place.tempo] ?? [], to: place, in: map, using: &table)
                    .map { SongFit($0, at: place, chance: entrant.chance) }
            }
        }
    }
}
