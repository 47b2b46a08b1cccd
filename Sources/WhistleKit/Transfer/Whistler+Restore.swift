import WhistleSystem

// Importing a folder that `export` wrote. Nothing is decoded, so it needs no ffmpeg, and nobody is notified.
extension Whistler {
    /// Adds the export's genres, and returns a job for each of its whistles and a skip for each file that is not one.
    func jobsForExport(in folder: FilePath, _ details: WhistleDetails) -> [ImportJob] {
        let manifestPath: FilePath = folder / Manifest.fileName
        do {
            guard !details.isPrivate else {
                throw WhistleError.usage("an export says which of its whistles are private, so --private cannot apply")
            }
            let manifest: Manifest = try Manifest(in: folder)
            let missing: [GenreName] = try store.read { database in
                try manifest.genres.filter { try database.genre($0) == nil }
            }
            for name in missing { _ = try addGenre(name) }
            return jobs(for: manifest, in: folder)
                + strays(beside: manifest, in: folder).map { ImportJob(decided: .skipped($0)) }
        } catch {
            return [ImportJob(decided: .failed(PassedOver(path: manifestPath, error: error)))]
        }
    }

    private func jobs(for manifest: Manifest, in folder: FilePath) -> [ImportJob] {
        var occurrences: [String: Int] = [:]
        return manifest.whistles.enumerated().map { index, json in
            do {
                let exported: ExportedWhistle = try ExportedWhistle(json)
                let occurrence: Int = occurrences[exported.uid, default: 0]
                occurrences[exported.uid] = occurrence + 1
                return ImportJob(path: folder / exported.path) { try prepare(exported, occurrence, in: folder) }
            } catch {
                let reason: String = "whistle \(index + 1) of the export: \(WhistleError(error).message)"
                return ImportJob(decided: .failed(PassedOver(path: folder / Manifest.fileName, reason: reason)))
            }
        }
    }

    /// The files that the manifest does not name. One may be a private recording, so none is imported unasked.
    private func strays(beside manifest: Manifest, in folder: FilePath) -> [PassedOver] {
        let listed: [FilePath] = manifest.whistles.compactMap { String(json: $0["audio"]["path"]).map { FilePath($0) } }
        let known: Set<FilePath> = Set((listed + [Manifest.fileName]).map { folder / $0 })
        return FolderWalk([folder], store: store.path).files.filter { !known.contains($0.path) }.map {
            PassedOver(path: $0.path, reason: "it is not part of the export; name the file itself to import it")
        }
    }

    private func prepare(_ exported: ExportedWhistle, _ occurrence: Int, in folder: FilePath) throws -> ImportStep {
        let path: FilePath = folder / exported.path
        let input: AudioInput = try AudioInput(
            file: Manifest.open(exported.path, in: folder), name: path.description, source: nil, date: nil)
        guard input.size > 0, try input.hash(using: audio) == exported.sha256 else {
            throw WhistleError(.badFile, "it is damaged: its bytes do not match the hash in the export")
        }
        let recording: Recording = Recording(
            input: input, facts: exported.facts, warnings: [], sha256: exported.sha256, ending: exported.ending,
            waveform: exported.waveform)
        return .ready(try compared(recording), from: path) { recording, database in
            try restore(exported, occurrence, recording, from: path, in: database)
        }
    }

    /// Stores the whistle, or adds what is missing to the one with its uid.
    ///
    /// The outcome never depends on a whistle that this person cannot see. So a public record does not match a whistle
    /// that has since turned private, and is stored beside it: that is how a uid can come to have a second `occurrence`.
    private func restore(
        _ exported: ExportedWhistle, _ occurrence: Int, _ recording: Recording, from path: FilePath,
        in database: Database
    ) throws -> ImportOutcome {
        let viewer: PersonName = exported.isPrivate ? exported.author : person
        let known: Whistle.ID? = try database.whistleIDs(uid: exported.uid, for: viewer).dropFirst(occurrence).first
        let mended: [String] = try recording.mend(in: database) ? [ImportOutcome.mending] : []
        let id: Whistle.ID = try known ?? insert(exported, recording, into: database)
        let owner: Whistler = Whistler(person: viewer, store: store, environment: environment)
        let additions: [String] = try merge(
            exported, into: owner.whistle(id, in: database), isNew: known == nil, in: database)
        guard viewer == person else {
            return .skipped(PassedOver(path: path, reason: "it is private: it is kept for \(exported.author) alone"))
        }
        guard known != nil else {
            return .imported(Recorded(whistle: try whistle(id, in: database), warnings: []), from: path)
        }
        return .known(id, at: path, additions: additions + mended)
    }

    private func insert(_ exported: ExportedWhistle, _ recording: Recording, into database: Database) throws
        -> Whistle.ID
    {
        var new: NewWhistle = NewWhistle(
            author: exported.author, genre: try database.genre(exported.genre) ?? database.insert(exported.genre),
            sound: exported.facts)
        (new.uid, new.comments, new.created) = (exported.uid, exported.comments, exported.created)
        (new.isPrivate, new.version) = (exported.isPrivate, exported.version)
        return try database.insert(new, audio: recording.attach(to: database))
    }

    /// Adds the suggestions and the solution that `whistle` lacks, and says what they were.
    private func merge(_ exported: ExportedWhistle, into whistle: Whistle, isNew: Bool, in database: Database) throws
        -> [String]
    {
        var ids: [String: Suggestion.ID] = [:]
        for suggestion in try database.suggestions(on: whistle) { ids[suggestion.uid] = suggestion.id }
        let before: Int = ids.count
        for new in exported.suggestions where ids[new.uid] == nil {
            ids[new.uid] = try database.insert(new, on: whistle).id
        }
        let additions: [String] = ids.count > before ? [(ids.count - before).counting("suggestion")] : []
        // A whistle that is ahead of the export and unsolved may have been reopened on purpose.
        guard let solution = exported.solution, whistle.solution == nil, whistle.version <= exported.version else {
            return additions
        }
        let accepted: Suggestion.ID? = solution.suggestionUID.flatMap { ids[$0] }
        try database.setSolution(of: whistle, to: (solution.title.text, accepted, solution.author))
        if !isNew { try database.addRevision(of: whistle, changing: ["solution"]) }
        return additions + ["its solution"]
    }
}
