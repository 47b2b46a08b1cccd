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
        var importer = TuneImporter(store: store)
        let walk = FolderWalk(paths, store: store.path)
        importer.report.skipped = walk.skipped
        importer.report.failed = walk.failed
        if starter {
            try importer.add(
                FoundFile(builtIn: NewTune.starterText, called: "the starter book"), book: NewTune.starterBook)
        }
        for (done, found) in walk.files.enumerated() {
            let origin: FilePath = found.path.canonical
            for file in FileContents(of: found.path, wasNamed: found.wasNamed, charset: charset) {
                try importer.add(
                    file, book: FilePath(bytes: origin.bytes + file.path.bytes[found.path.bytes.count...]))
                progress(Progress(done: done, total: walk.files.count))
            }
        }
        return try importer.finish()
    }

    /// Adds the tunes in one open file or archive, such as an upload, from its start.
    package func add(_ file: File, named name: FilePath, charset: Charset?) throws -> TuneReport {
        var importer = TuneImporter(store: store)
        try file.seek(to: 0)
        for found in FileContents(of: name, file: file, wasNamed: true, charset: charset) {
            try importer.add(found, book: found.path)
        }
        return try importer.finish()
    }

    /// Removes the tunes with these ids, and the books at or under these paths, which need not exist any more: all, or none.
    ///
    /// - Returns: The tunes that are gone, and how many of those books' tunes stay because another book holds them.
    package func remove(_ ids: [Tune.ID], from paths: [FilePath]) throws -> (removed: [Tune], kept: Int) {
        // Links in a folder lead elsewhere.
        let places: [[FilePath]] = paths.map {
            ([$0] + FolderWalk([$0], store: store.path).files.map(\.path)).map(\.canonical)
        }
        return try store.write { database in
            var gone: [Tune.ID] = ids
            var touched: Set<Tune.ID> = []
            let held: [(id: Tune.ID, book: FilePath)] = try zip(paths, places).flatMap {
                try tunes(at: $1, typed: $0, in: database)
            }
            for (id, book) in held {
                touched.insert(id)
                if try !database.remove(database.existingTune(id), from: book) { gone.append(id) }
            }
            let removed: [Tune] = try gone.withoutRepeats.map(database.existingTune)
            for tune in removed { try database.delete(tune) }
            return (removed, touched.subtracting(gone).count)
        }
    }

    /// Throws if there is none. An upload, and a tune that release 1 stored, has only its file's name, so that must be typed.
    private func tunes(at places: [FilePath], typed path: FilePath, in database: Database) throws -> [(
        id: Tune.ID, book: FilePath
    )] {
        var found: [(id: Tune.ID, book: FilePath)] = try places.flatMap(database.tunes(under:))
        if found.isEmpty { found = try database.tunes(under: path) }
        guard found.isEmpty else { return found.sorted { $0.id < $1.id } }
        throw FileSystem.exists(path)
            ? WhistleError(.notFound, "no tune came from \(path)", remedy: .listTunes)
            : WhistleError(.usage, "\(path) is neither an id nor a file that tunes came from", remedy: .listTunes)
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
        try store.read {
            TuneDetail(
                tune: try $0.existingTune(id), notes: try $0.score(of: id)?.melody ?? [],
                lyrics: try $0.lyrics(ofTune: id)?.lines)
        }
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
