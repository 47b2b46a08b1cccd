import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// The written tunes of a store, as its owner adds and removes them.
package struct TuneLibrary: Sendable {
    let store: Store

    /// Adds the tunes in files, folders and archives, and the built-in book if asked. A bad tune costs only itself.
    ///
    /// `charset` is that of text which declares none.
    package func add(
        from paths: [FilePath], starter: Bool, charset: Charset? = nil, progress: (Progress) -> Void
    ) throws -> TuneReport {
        var importer = try TuneImporter(store: store)
        let walk = FolderWalk(paths, store: store.path)
        importer.report.skipped = walk.skipped
        importer.report.failed = walk.failed
        if starter { try importer.add(.starter, origin: nil) }
        for (done, found) in walk.files.enumerated() {
            let origin: FilePath = found.path.canonical
            for file in FileContents(of: found.path, wasNamed: found.wasNamed, charset: charset) {
                try importer.add(
                    file, origin: FilePath(bytes: origin.bytes + file.path.bytes[found.path.bytes.count...]))
                progress(Progress(done: done, total: walk.files.count))
            }
        }
        return try importer.finish()
    }

    /// Adds the tunes in one open file or archive, such as an upload, from its start.
    package func add(_ file: File, named name: FilePath, charset: Charset?) throws -> TuneReport {
        var importer = try TuneImporter(store: store)
        try file.seek(to: 0)
        for found in FileContents(of: name, file: file, wasNamed: true, charset: charset) {
            try importer.add(found, origin: found.path)
        }
        return try importer.finish()
    }

    /// Removes the tunes with these ids and those that came from these files, folders and archives: all, or none.
    package func remove(_ ids: [Tune.ID], from paths: [FilePath]) throws -> [Tune] {
        let origins: TuneOrigins? = paths.isEmpty ? nil : try store.read(TuneOrigins.init)
        let placed: [Tune.ID] = try paths.flatMap { try origins.map(TunePlace($0, in: store).tunes) ?? [] }
        return try store.write { database in
            let tunes: [Tune] = try (ids + placed).withoutRepeats.map(database.existingTune)
            for tune in tunes { try database.delete(tune) }
            return tunes
        }
    }
}

extension FileMember {
    package func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> TunePage {
        let found: [Tune] = try store.read {
            try $0.tunes(matching: search, after: after, limit: limit.map { min($0, .max - 1) + 1 })
        }
        guard let limit, found.count > limit else { return TunePage(tunes: found, next: nil) }
        return TunePage(tunes: Array(found.prefix(limit)), next: found.prefix(limit).last?.id.description)
    }

    package func detail(ofTune id: Tune.ID) throws -> TuneDetail {
        try store.read { TuneDetail(tune: try $0.existingTune(id), notes: try $0.score(of: id)?.melody ?? []) }
    }
}

extension Database {
    func existingTune(_ id: Tune.ID) throws -> Tune {
        guard let tune = try tune(id) else {
            throw WhistleError(.notFound, "there is no tune \(id)", remedy: .listTunes)
        }
        return tune
    }

    /// Every line of a tune.
    func score(of id: Tune.ID) throws -> Score? {
        try tune(id).map { Score(title: $0.title, encodedLines: try notes(of: id) ?? []) }
    }
}

extension TuneDetail {
    private static let sampleRate: Int = 44_100

    /// Whistles the melody from `start` into the empty file `output`, and returns the seconds written.
    package func whistle(
        from start: Double, seconds: Double?, as format: AudioFormat, using tools: AudioTools, into output: File
    ) throws -> Double {
        let part: [Note] = try part(from: start, seconds: min(seconds ?? .infinity, Limits.recordingSeconds))
        return try WhistleError.about("play tune \(tune.id)") {
            var synthesizer = WhistleSynthesizer(notes: part, sampleRate: Self.sampleRate)
            return try tools.encode(sampleRate: Self.sampleRate, to: format, into: output) { synthesizer.nextBlock() }
        }
    }

    /// Writes the melody from `start` as MIDI into the empty file `output`, and returns the seconds written.
    package func writeMIDI(from start: Double, seconds: Double?, into output: File) throws -> Double {
        let part: [Note] = try part(from: start, seconds: seconds ?? .infinity)
        try output.write(MIDIWriter.file(of: part, title: tune.title))
        return part.last?.end ?? 0
    }

    /// The notes of a stretch, timed from its start. Never empty.
    private func part(from start: Double, seconds: Double) throws -> [Note] {
        let part: [Note] = notes.part(from: start, seconds: seconds)
        return try WhistleError.about("play tune \(tune.id)") {
            guard !part.isEmpty else { throw AudioError.partOutOfRange(duration: tune.duration) }
            return part
        }
    }
}

extension [Note] {
    /// The notes of a stretch, cut to it and timed from its start.
    func part(from start: Double, seconds: Double) -> [Note] {
        let end: Double = start + seconds
        return filter { $0.end > start && $0.start < end }.map { note in
            let first: Double = Swift.max(note.start, start)
            return Note(pitch: note.pitch, start: first - start, duration: Swift.min(note.end, end) - first)
        }
    }
}
