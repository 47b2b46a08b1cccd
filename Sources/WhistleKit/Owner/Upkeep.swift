import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// What a check of the store found.
package struct CheckReport: Sendable, Encodable {
    package let ok: Bool
    package let whistles: Int
    package let recordings: Int
    package let problems: [String]
}

/// What a store's owner does to keep it whole.
package struct Upkeep: Sendable {
    let file: StoreFile

    var store: Store { file.store }

    /// Writes a consistent copy of the whole store, private whistles too, and returns its size in bytes.
    package func backUp(to target: FilePath, replacing: Bool) throws -> Int {
        let original: FileStatus? = try? FileSystem.status(of: store.path)
        guard original?.size ?? 0 > 0 || !FileSystem.exists(target) else {
            throw WhistleError(
                .notFound, "there is no store at \(store.path), so \(target) was not replaced by an empty one")
        }
        return try OutputFiles(sparing: store.path).stage(
            target, replacing: replacing, permissions: original.map { $0.permissions | 0o600 }
        ) { copy in
            try store.copy(to: copy)
            return try copy.status().size
        }
    }

    /// Verifies the database, every reference and every recording's hash, private whistles too. It changes nothing.
    package func check(progress: (Progress) -> Void) throws -> CheckReport {
        var problems: [String] = []
        func attempt<Result: Sendable>(_ query: (Database) throws -> Result) throws -> Result? {
            do {
                return try store.read(query)
            } catch let error as WhistleError where error.code == .storeDamaged {
                problems.append(error.message)
                return nil
            }
        }
        let found: [[String]?] = [
            try attempt { try $0.structuralDamage() }, try attempt { try $0.brokenReferences() },
            try attempt { try $0.inconsistencies() },
        ]
        problems += found.flatMap { $0 ?? [] }
        if (try? store.isSearchWhole()) == false { problems.append("the search index is damaged") }
        problems += try attempt { try $0.damagedAnalyses().problems } ?? []
        do {
            problems += try file.songLibrary.problems()
        } catch let error as WhistleError where error.code == .storeDamaged {
            problems.append(error.message)
        }
        let whistles: Int? = try attempt { try $0.whistleCount() }
        let recordings: [AudioID] = try attempt { try $0.allAudioIDs() } ?? []
        for (index, id) in recordings.enumerated() {
            if try !store.isWhole(id) {
                let owners: [String] = try attempt { try $0.whistleIDs(using: id) }?.map { "whistle \($0)" } ?? []
                problems.append("the recording of \(owners.isEmpty ? "a whistle" : owners.listed()) is damaged")
            }
            progress(Progress(done: index + 1, total: recordings.count))
        }
        return CheckReport(
            ok: problems.isEmpty, whistles: whistles ?? 0, recordings: recordings.count,
            problems: problems.withoutRepeats)
    }

    /// Computes and stores the melodies, maps and indexes that are missing, damaged or of an older method.
    package func reindex(as viewer: PersonName, progress: (Progress) -> Void) throws -> ReindexReport {
        let damaged: DamagedAnalyses = try store.read { try $0.damagedAnalyses() }
        let recordings: [AudioID] =
            try store.read { try $0.audioWithoutMelody(for: viewer, method: MelodyMethod.hearing) } + damaged.recordings
        let tunes: [Tune.ID] =
            try store.read { try $0.tunesWithoutIndex(method: MelodyMethod.indexing) } + damaged.tunes
        var report = ReindexReport()
        var done: Int = 0
        func advance(by count: Int) {
            done += count
            progress(Progress(done: done, total: recordings.count + tunes.count))
        }

        try Pipeline.run(recordings) { id in
            (id, Result { Analysis(try file.melodies.hear(id)) })
        } consume: { batch in
            try store.write { database in
                for case (let id, .success(let melody)) in batch { try database.setMelody(melody, of: id) }
            }
            for (id, result) in batch {
                switch result {
                case .success: report.recordings += 1
                case .failure(let error):
                    report.failed += try whistles(using: id, seenBy: viewer).map { FailedWhistle($0, error) }
                }
            }
            advance(by: batch.count)
        }
        try Pipeline.run(tunes) { id in
            (id, try? store.read { try $0.score(of: id) }.map(Analysis.init))
        } consume: { batch in
            try store.write { database in
                for case (let id, let index?) in batch { try database.setIndex(index, of: id) }
            }
            report.tunes += batch.count
            advance(by: batch.count)
        }
        try store.packTunes()
        (report.songs, report.failedSongs) = try file.songLibrary.reindex(progress: progress)
        return report
    }

    private func whistles(using id: AudioID, seenBy viewer: PersonName) throws -> [Whistle.ID] {
        try store.read { database in
            try database.whistleIDs(using: id).filter { try database.whistle($0, for: viewer) != nil }
        }
    }
}

/// What a reindex computed.
package struct ReindexReport: Sendable, Encodable {
    package var recordings: Int = 0
    package var tunes: Int = 0
    package var songs: Int = 0
    package var failed: [FailedWhistle] = []
    package var failedSongs: [PassedOver] = []
}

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
        var damaged = DamagedAnalyses()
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
        var outlines = OutlinePack()
        try forEachIndex(of: tunes, method: MelodyMethod.indexing) { tune, index in
            if TuneIndex.isWhole(index) { outlines.add(tune.rawValue, index: index) } else { damaged.append(tune) }
        }
        guard damaged.isEmpty else { return damaged }
        return try contents(of: pack) { $0.elementsEqual(outlines.encoded) } == false ? tunes : []
    }
}
