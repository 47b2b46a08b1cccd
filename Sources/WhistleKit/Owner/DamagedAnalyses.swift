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
        _ = try forEachTuneIndex(method: MelodyMethod.indexing) {
            if !TuneIndex.isWhole($1) { damaged.tunes.append($0) }
        }
        return damaged
    }
}
