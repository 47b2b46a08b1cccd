import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore
import WhistleSystem

/// What a reindex computed.
package struct ReindexReport: Sendable, Encodable {
    package var recordings: Int = 0
    package var tunes: Int = 0
    package var songs: Int = 0
    package var failed: [FailedWhistle] = []
    package var failedSongs: [PassedOver] = []
}

extension Upkeep {
    /// Computes and stores the melodies, maps and indexes that are missing, damaged or of an older method.
    package func reindex(as viewer: PersonName, progress: (Progress) -> Void) throws -> ReindexReport {
        let damaged: DamagedAnalyses = try store.read { try $0.damagedAnalyses() }
        let recordings: [AudioID] =
            try store.read { try $0.audioWithoutMelody(for: viewer, method: MelodyMethod.hearing) } + damaged.recordings
        let tunes: [Tune.ID] =
            try store.read { try $0.tunesWithoutIndex(method: MelodyMethod.indexing) } + damaged.tunes
        var report: ReindexReport = ReindexReport()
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
