import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore

/// The stored melodies and tune indexes that cannot be read, though they are of today's method.
struct DamagedAnalyses: Sendable {
    var recordings: [AudioID] = []
    var tunes: [Tune.ID] = []

    /// It names no whistle: a melody can be computed again, whoever's it is.
    var problems: [String] {
        let counts: KeyValuePairs<String, Int> = ["recording": recordings.count, "tune": tunes.count]
        return counts.filter { $0.value > 0 }.map { "the index of \($1.counting($0)) is damaged; a reindex mends it" }
    }
}

extension Database {
    func damagedAnalyses() throws -> DamagedAnalyses {
        var damaged: DamagedAnalyses = DamagedAnalyses()
        try forEachStoredMelody(method: MelodyMethod.hearing) {
            if !Melody.isWhole($1) { damaged.recordings.append($0) }
        }
        for pack in try tunePacks(method: MelodyMethod.indexing) {
            damaged.tunes += try damagedTunes(in: pack)
        }
        return damaged
    }

    /// Those whose own index is damaged; or all of them, if their packed outlines are not what their indexes give.
    private func damagedTunes(in pack: TunePack) throws -> [Tune.ID] {
        let tunes: [Tune.ID] = try tunes(in: pack)
        var damaged: [Tune.ID] = []
        var outlines: OutlinePack = OutlinePack()
        try forEachIndex(of: tunes, method: MelodyMethod.indexing) { tune, index in
            if TuneIndex.isWhole(index) { outlines.add(tune.rawValue, index: index) } else { damaged.append(tune) }
        }
        guard damaged.isEmpty else { return damaged }
        return try contents(of: pack) { $0.elementsEqual(outlines.encoded) } == false ? tunes : []
    }
}
