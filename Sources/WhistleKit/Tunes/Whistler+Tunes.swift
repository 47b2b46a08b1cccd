import WhistleAudio
import WhistleMelody
import WhistleSystem

/// A tune with its notes.
package struct TuneDetail: Sendable, JSONRepresentable {
    private static let sampleRate: Int = 44_100

    package let tune: Tune
    package let score: Score

    package var json: JSON {
        tune.json.adding([
            "notes": score.melody.map {
                JSON.object([
                    "pitch": $0.pitch, "start": $0.start.rounded(places: 4), "duration": $0.duration.rounded(places: 4),
                ])
            }
        ])
    }

    /// Whistles the melody from `start` into the empty file `output`, and returns the seconds written.
    package func whistle(
        from start: Double, seconds: Double?, as format: AudioFormat, using tools: AudioTools, into output: File
    ) throws -> Double {
        let end: Double = start + min(seconds ?? .infinity, Limits.recordingSeconds)
        let notes: [Note] = score.melody.filter { $0.end > start && $0.start < end }.map { note in
            let first: Double = max(note.start, start)
            return Note(pitch: note.pitch, start: first - start, duration: min(note.end, end) - first)
        }
        return try WhistleError.about("play tune \(tune.id)") {
            guard !notes.isEmpty else { throw AudioError.partOutOfRange(duration: tune.duration) }
            var synthesizer: WhistleSynthesizer = WhistleSynthesizer(notes: notes, sampleRate: Self.sampleRate)
            return try tools.encode(sampleRate: Self.sampleRate, to: format, into: output) { synthesizer.nextBlock() }
        }
    }
}

extension Whistler {
    /// A page of tunes in the order they were added; all of them without a limit.
    package func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> (
        tunes: [Tune], next: String?
    ) {
        let found: [Tune] = try store.read {
            try $0.tunes(matching: search, after: after, limit: limit.map { min($0, .max - 1) + 1 })
        }
        guard let limit, found.count > limit else { return (found, nil) }
        return (Array(found.prefix(limit)), found.prefix(limit).last?.id.description)
    }

    package func detail(ofTune id: Tune.ID) throws -> TuneDetail {
        try store.read { database in
            let tune: Tune = try tune(id, in: database)
            return TuneDetail(
                tune: tune, score: Score(title: tune.title, encodedLines: try database.notes(of: id) ?? []))
        }
    }

    /// Removes all of the tunes or none. Tunes have no author, so anyone with the store may.
    package func removeTunes(_ ids: [Tune.ID]) throws -> [Tune] {
        try store.write { database in
            let tunes: [Tune] = try ids.withoutRepeats.map { try tune($0, in: database) }
            for tune in tunes { try database.delete(tune) }
            return tunes
        }
    }

    private func tune(_ id: Tune.ID, in database: Database) throws -> Tune {
        guard let tune = try database.tune(id) else {
            throw WhistleError(.notFound, "there is no tune \(id)", remedy: "`whistle tunes list` shows the ids.")
        }
        return tune
    }
}
