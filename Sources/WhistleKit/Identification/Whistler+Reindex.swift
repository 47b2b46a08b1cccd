import WhistleMelody
import WhistleSystem

/// What `reindex` computed.
package struct ReindexReport: Sendable, JSONRepresentable {
    package var recordings: Int = 0
    package var tunes: Int = 0
    package var failed: [FailedWhistle] = []

    package var json: JSON { .object(["recordings": recordings, "tunes": tunes, "failed": failed]) }
}

extension Whistler {
    /// Computes and stores the melodies and tune indexes that are missing or of an older method.
    package func reindex(progress: (Progress) -> Void) throws -> ReindexReport {
        let (recordings, tunes): ([AudioID], [Tune.ID]) = try store.read {
            (
                try $0.audioWithoutMelody(for: person, method: MelodyMethod.version),
                try $0.tunesWithoutIndex(method: MelodyMethod.version)
            )
        }
        var (report, done): (ReindexReport, Int) = (ReindexReport(), 0)
        let total: Int = recordings.count + tunes.count
        try Pipeline.run(recordings) { id in
            (id, Result { Derived(try melody(of: id, .opening)) })
        } consume: { batch in
            try store.write { database in
                for case (let id, .success(let melody)) in batch { try database.setMelody(melody, of: id) }
            }
            for (id, result) in batch {
                guard case .failure(let error) = result else {
                    report.recordings += 1
                    continue
                }
                report.failed += try visibleWhistles(using: id).map { FailedWhistle($0, error) }
            }
            done += batch.count
            progress(Progress(done: done, total: total))
        }
        try Pipeline.run(tunes) { id in
            (id, try? Derived(detail(ofTune: id).score))
        } consume: { batch in
            try store.write { database in
                for case (let id, let index?) in batch { try database.setIndex(index, of: id) }
            }
            report.tunes += batch.count
            progress(Progress(done: done + report.tunes, total: total))
        }
        return report
    }

    private func visibleWhistles(using id: AudioID) throws -> [Whistle.ID] {
        try store.read { database in
            try database.whistleIDs(using: id).filter { try database.whistle($0, for: person) != nil }
        }
    }
}
