import WhistleAudio
import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

// No lock on the store is held while sound is converted or written.
extension FileMember {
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
        let copy: File = try File.scratch()
        try store.forEachChunk(of: stored) { try copy.write($0) }
        let conversion: Result<Void, any Error> = Result {
            try WhistleError.about("convert whistle \(id)") { try file.audio.convertForBrowsers(copy, into: output) }
        }
        var hasher: SHA256 = SHA256()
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
