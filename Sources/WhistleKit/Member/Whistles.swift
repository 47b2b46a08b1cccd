import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

extension FileMember {
    /// How many whistles `forEachBatch` reads under one lock.
    private static let batchSize: Int = 500

    package func page(of query: WhistleQuery, after cursor: String?, limit: Int) throws -> WhistlePage {
        try store.read { database in
            for name in query.genres { _ = try database.existingGenre(name) }
            return try database.page(of: query, after: cursor, limit: limit, for: person)
        }
    }

    package func forEachBatch(of query: WhistleQuery, after cursor: String?, _ body: ([Whistle]) throws -> Void) throws
    {
        let ids: [Whistle.ID] = try store.read { database in
            for name in query.genres { _ = try database.existingGenre(name) }
            return try database.whistleIDs(query, after: cursor, for: person)
        }
        for start in stride(from: 0, to: ids.count, by: Self.batchSize) {
            let batch: ArraySlice<Whistle.ID> = ids[start...].prefix(Self.batchSize)
            try body(store.read { try $0.whistles(batch, for: person) })
        }
    }

    package func whistle(_ id: Whistle.ID) throws -> Whistle { try store.read { try whistle(id, in: $0) } }

    package func owns(_ id: Whistle.ID) throws -> Bool { try store.read { try $0.isOwn(id, by: person) } }

    package func detail(of id: Whistle.ID) throws -> WhistleDetail {
        try store.read { database in
            let whistle: Whistle = try whistle(id, in: database)
            let audio: StoredAudio? = try database.audio(ofWhistle: id)
            var detail = WhistleDetail(
                whistle: whistle, conversation: try database.conversation(on: whistle), waveform: audio?.waveform ?? [],
                ending: FileEnding(stored: audio?.ending),
                folder: person.seesFileFacts ? try database.folder(of: id) : nil)
            detail.originals = try database.originals(ofClip: id, for: person).map(\.uid)
            return detail
        }
    }

    /// The whistle's peak levels from start to end, 0 to 255.
    package func waveform(of whistle: Whistle) throws -> [UInt8] {
        try store.read { try $0.audio(ofWhistle: whistle.id)?.waveform ?? [] }
    }

    package func ownWhistles(sha256: [UInt8]) throws -> WhistleList {
        WhistleList(whistles: try store.read { try $0.whistle(sha256: sha256, by: person) }.map { [$0] } ?? [])
    }

    package func edit(_ ids: [Whistle.ID], _ edit: WhistleEdit) throws -> WhistleList {
        guard !edit.fields.isEmpty else {
            throw WhistleError(.usage, "there is nothing to change", remedy: .chooseAChange)
        }
        let edited: [Whistle] = try store.write { database in
            if edit.isPrivate == true { try requireMayKeepPrivate(in: database) }
            let genre: Genre? = try edit.genre.map(database.existingGenre)
            return try ids.withoutRepeats.map { try ownWhistle($0, in: database) }.map { before in
                let id: Whistle.ID = before.id
                if let version = edit.expectedVersion { try require(version, of: before, in: database) }
                try database.update(
                    before, genre: genre, comments: edit.comments, recorded: edit.recorded?.first,
                    isPrivate: edit.isPrivate)
                try database.addRevision(of: before, changing: edit.fields)
                let after: Whistle = try database.whistle(id, for: PersonName(stored: before.author)) ?? before
                if after.genre != before.genre || before.isPrivate { try database.announce(id, by: person) }
                return after
            }
        }
        return WhistleList(whistles: edited)
    }

    package func deletable(_ ids: [Whistle.ID]) throws -> WhistleList {
        WhistleList(whistles: try store.read { try deletable(ids, in: $0) })
    }

    package func delete(_ ids: [Whistle.ID]) throws -> Deleted<Whistle> {
        try store.write { database in
            // All are looked up first, since one may be a clip that goes with another.
            for whistle in try deletable(ids, in: database) { try database.delete(whistle) }
        }
        // The whistles are gone. If the rest of a large recording cannot be erased now, the next writer does it.
        store.sweep()
        return Deleted(deleted: ids.withoutRepeats)
    }

    private func require(_ version: Int, of whistle: Whistle, in database: Database) throws {
        guard whistle.version != version else { return }
        let changed: Set<Whistle.Field> = try database.fieldsChanged(in: whistle.id, after: version)
        let changes: [String] = Whistle.Field.allCases.filter(changed.contains).map { field in
            let value: String? = field == .isPrivate ? whistle[field] : whistle[field]?.quoted
            return "\(field.rawValue) is now \(value ?? "null")"
        }
        throw WhistleError(
            .conflict,
            "whistle \(whistle.id) is at version \(whistle.version), not \(version)"
                + (changes.isEmpty ? "" : ": " + changes.listed()),
            remedy: "Look at it again, then repeat the edit with version \(whistle.version).")
    }

    // No lock on the store is held while sound is converted or written.

    package func writeSound(of id: Whistle.ID, as format: ExportFormat, part: AudioPart, into output: File) throws
        -> Double
    {
        try WhistleError.about("export whistle \(id)") {
            switch format {
            case .converted(let format):
                return try file.audio.convert(file.scratchCopy(of: audio(of: id)), part: part, to: format, into: output)
            case .midi:
                let heard: [Note] = try file.melodies.wholeMelody(of: audio(of: id).id)?.notes ?? []
                let notes: [Note] = heard.part(from: part.start, seconds: part.length ?? .infinity)
                guard let end = notes.last?.end else { throw WhistleError.noMelodyHeard }
                try output.write(MIDIWriter.file(of: notes, title: whistle(id).solution?.title ?? "Whistle \(id)"))
                return end
            case .original:
                try store.stream(audio(of: id)) { try output.write($0) }
                return try whistle(id).duration
            }
        }
    }

    package func soundForPlaying(_ id: Whistle.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        (try file.scratchCopy(of: audio(of: id)), part)
    }

    /// Writes an MP3 without the original's tags, which can hold a name or a place.
    ///
    /// Damage is found only at the end: to hash a long recording first would keep its listener waiting for seconds.
    package func writeSoundForBrowsers(of id: Whistle.ID, into output: File) throws {
        let stored: StoredAudio = try audio(of: id)
        let copy = try File.scratch()
        try store.forEachChunk(of: stored) { try copy.write($0) }
        let conversion: Result<Void, any Error> = Result {
            try WhistleError.about("convert whistle \(id)") { try file.audio.convertForBrowsers(copy, into: output) }
        }
        var hasher = SHA256()
        try copy.forEachBlock { block in
            try Checkpoint.pass()
            hasher.update(block)
        }
        try store.verify(hasher.digest, of: stored)
        try conversion.get()
    }

    /// The same for two whistles exactly when they have the same bytes.
    package func contentID(of id: Whistle.ID) throws -> String { try audio(of: id).sha256.hex }

    func audio(of id: Whistle.ID) throws -> StoredAudio {
        try store.read { database in
            guard let stored = try database.audio(ofWhistle: whistle(id, in: database).id) else {
                throw WhistleError(
                    .storeDamaged, "the recording of whistle \(id) is missing from the store", remedy: .checkStore)
            }
            return stored
        }
    }
}
