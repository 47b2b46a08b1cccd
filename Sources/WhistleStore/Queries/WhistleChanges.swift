import WhistleCore
import WhistleModel

extension Database {
    package func insert(_ new: NewWhistle, audio: AudioID) throws -> Whistle.ID {
        let sound: SoundFacts = new.sound
        let id: Whistle.ID = Whistle.ID(
            try insert(
                """
                INSERT INTO whistle (uid, audio_id, genre_id, author_id, private, created, recorded, duration,
                    sample_rate, channels, version, source, comments, search_text)
                VALUES (\(new.uid), \(audio), \(new.genre.id), \(personID(new.author)), \(new.isPrivate),
                    \(new.created), \(sound.recorded), \(sound.duration), \(sound.sampleRate), \(sound.channels),
                    \(new.version), \(sound.source), \(new.comments.text),
                    \(SearchText(new.comments.text, sound.source, folder: sound.folder)))
                """, into: .whistles))
        if let folder = sound.folder {
            try execute("INSERT INTO whistle_folder (whistle_id, folder) VALUES (\(id), \(folder))")
        }
        return id
    }

    /// Changes what is not nil.
    package func update(
        _ whistle: Whistle, genre: Genre?, comments: Comments?, recorded: Timestamp?, isPrivate: Bool?
    ) throws {
        let text: String = comments?.text ?? whistle.comments
        try execute(
            """
            UPDATE whistle SET genre_id = ifnull(\(genre?.id), genre_id), comments = \(text),
                recorded = ifnull(\(recorded), recorded), private = ifnull(\(isPrivate), private),
                search_text = \(SearchText(text, whistle.source, whistle.solution?.title, folder: folder(of: whistle.id)))
            WHERE id = \(whistle.id)
            """)
    }

    /// Sets the solution, or with nil takes it back.
    package func setSolution(
        of whistle: Whistle, to solution: (title: String, suggestion: Suggestion.ID?, author: PersonName)?
    ) throws {
        try execute(
            """
            UPDATE whistle SET solution_title = \(solution?.title), solution_suggestion_id = \(solution?.suggestion),
                solution_author_id = \(solution.map { try personID($0.author) }),
                search_text = \(SearchText(whistle.comments, whistle.source, solution?.title, folder: folder(of: whistle.id)))
            WHERE id = \(whistle.id)
            """)
    }

    /// Raises the whistle's version, and notes which fields that changed.
    package func addRevision(of whistle: Whistle, changing fields: [Whistle.Field]) throws {
        try execute("UPDATE whistle SET version = version + 1 WHERE id = \(whistle.id)")
        try execute(
            """
            INSERT INTO revision (whistle_id, version, fields)
            SELECT id, version, \(fields.map(\.rawValue).joined(separator: ",")) FROM whistle WHERE id = \(whistle.id)
            """)
    }

    /// The fields that changed after `version`.
    package func fieldsChanged(in id: Whistle.ID, after version: Int) throws -> Set<Whistle.Field> {
        let lists: [String] = try values(
            "SELECT fields FROM revision WHERE whistle_id = \(id) AND version > \(version)")
        return Set(lists.flatMap { $0.split(separator: ",").compactMap { Whistle.Field(rawValue: String($0)) } })
    }

    /// Deletes the whistle. The database takes its suggestions and notifications along, and releases its audio.
    package func delete(_ whistle: Whistle) throws { try execute("DELETE FROM whistle WHERE id = \(whistle.id)") }
}
