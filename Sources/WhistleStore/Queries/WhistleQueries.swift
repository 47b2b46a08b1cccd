import WhistleModel
import WhistleSystem

/// What a whistle is given when it is stored, apart from its audio.
package struct NewWhistle: Sendable {
    package var uid: String = Random.uid()
    package var author: PersonName
    package var genre: Genre
    package var comments: Comments = .none
    package var isPrivate: Bool = false
    package var created: Timestamp = .now
    package var version: Int = 1
    package var sound: SoundFacts

    package init(author: PersonName, genre: Genre, sound: SoundFacts) {
        self.author = author
        self.genre = genre
        self.sound = sound
    }
}

/// What is known about the sound of a new whistle.
package struct SoundFacts: Sendable {
    package let duration: Double
    package let sampleRate: Int
    package let channels: Int
    package let recorded: Timestamp?
    package let source: String?
    package let folder: String?

    package init(
        duration: Double, sampleRate: Int, channels: Int, recorded: Timestamp?, source: String?, folder: String?
    ) {
        self.duration = duration
        self.sampleRate = sampleRate
        self.channels = channels
        self.recorded = recorded
        self.source = source
        self.folder = folder
    }
}

/// What a suggestion is given when it is stored.
package struct NewSuggestion: Sendable {
    package let uid: String
    package let text: SongTitle
    package let author: PersonName
    package let created: Timestamp
    package var isRemark: Bool = false
    package var isRejected: Bool = false

    package init(_ text: SongTitle, author: PersonName, uid: String = Random.uid(), created: Timestamp = .now) {
        self.text = text
        self.author = author
        self.uid = uid
        self.created = created
    }
}

extension SQL {
    /// The id of the person with this name; NULL if the store does not know them.
    static func id(of person: PersonName) -> SQL { "(SELECT id FROM person WHERE key = \(person.key))" }

    /// These whistles as `w`, for a FROM clause. CROSS JOIN makes the list the outer loop, which keeps its order.
    static func whistles(_ ids: [Whistle.ID]) -> SQL {
        "\(each(ids)) wanted CROSS JOIN whistle w ON w.id = wanted.value"
    }

    /// Whether the whistle `w` exists for `viewer`. Every query that shows or counts whistles goes through this.
    static func isVisible(to viewer: PersonName) -> SQL {
        "((w.private = 0 OR \(isOwn(by: viewer))) AND w.id NOT IN \(hiddenClips))"
    }

    /// Whether `person` made the whistle `w`, as far as their access proves it.
    static func isOwn(by person: PersonName) -> SQL {
        let isAuthor: SQL = "w.author_id = \(id(of: person))"
        guard person.access == .limited else { return isAuthor }
        return "(\(isAuthor) AND w.id IN limited_whistle AND NOT (w.private AND \(isLinkExposed(of: person))))"
    }

    /// Whether a host may hold the same token as `person`, whose access is limited.
    static func isLinkExposed(of person: PersonName) -> SQL {
        "(SELECT link_exposed FROM person WHERE key = \(person.key))"
    }

    /// The ids of the clips of a whistle that is private now.
    static let hiddenClips: SQL = "(SELECT whistle_id FROM clip WHERE hidden)"
}

extension PersonName {
    /// A file's name, folders and date can hold a name or a place, so no guest or stranger sees or searches them.
    package var seesFileFacts: Bool { self != .nobody }
}

extension Database {
    /// The whistle, unless it does not exist for `viewer`.
    package func whistle(_ id: Whistle.ID, for viewer: PersonName) throws -> Whistle? {
        try whistles(from: "whistle w", where: "w.id = \(id) AND \(SQL.isVisible(to: viewer))", for: viewer).first
    }

    /// The whistles that exist for `viewer`, in the order of `ids`.
    package func whistles(_ ids: some Sequence<Whistle.ID>, for viewer: PersonName) throws -> [Whistle] {
        try whistles(from: .whistles(Array(ids)), where: .isVisible(to: viewer), for: viewer)
    }

    func whistles(from source: SQL, where condition: SQL, for viewer: PersonName) throws -> [Whistle] {
        let seesFileFacts: Bool = viewer.seesFileFacts
        // Joins, because a subquery opens its table again for every row.
        return try rows(
            """
            SELECT w.uid, genre.name, w.comments, author.name, w.created, w.recorded, w.duration, w.sample_rate,
                w.channels, w.source, w.private, w.version, w.suggestion_count, w.solution_title,
                w.solution_suggestion_id, solver.name, w.id, \(SQL.isGuest(key: "solver.key"))
            FROM \(source) LEFT JOIN genre ON genre.id = w.genre_id LEFT JOIN person author ON author.id = w.author_id
                LEFT JOIN person solver ON solver.id = w.solution_author_id
            WHERE \(condition)
            """
        ) { row in
            Whistle(
                id: row[16], uid: row[0], genre: row[1], comments: row[2], author: row[3], created: row[4],
                recorded: seesFileFacts ? row[5] as Timestamp? : nil,
                duration: row[6], sampleRate: row[7], channels: row[8], source: seesFileFacts ? row[9] as String? : nil,
                isPrivate: row[10],
                version: row[11], suggestionCount: row[12],
                solution: row.isNull(13)
                    ? nil : .init(title: row[13], suggestionID: row[14], author: row[15], isGuest: row[17]))
        }
    }

    package func isOwn(_ id: Whistle.ID, by person: PersonName) throws -> Bool {
        try exists("SELECT 1 FROM whistle w WHERE id = \(id) AND \(SQL.isOwn(by: person))")
    }

    package func isLinkExposed(of person: PersonName) throws -> Bool {
        try person.access == .limited && value("SELECT \(SQL.isLinkExposed(of: person))") == true
    }

    /// The whistles with this uid that exist for `viewer`, oldest first: an upload can copy a uid, but not a date.
    package func whistleIDs(uid: String, for viewer: PersonName) throws -> [Whistle.ID] {
        try values("SELECT id FROM whistle w WHERE uid = \(uid) AND \(SQL.isVisible(to: viewer)) ORDER BY created, id")
    }

    /// A whistle of `author` whose audio has this hash.
    package func whistle(sha256: [UInt8], by author: PersonName) throws -> Whistle? {
        try whistles(
            from: "audio a CROSS JOIN whistle w INDEXED BY whistle_by_audio ON w.audio_id = a.id",
            where: "a.sha256 = \(sha256) AND \(SQL.isOwn(by: author)) AND \(SQL.isVisible(to: author)) LIMIT 1",
            for: author
        ).first
    }

    /// The newest unsolved whistles with their authors, whoever may see them.
    package func waitingWhistles(limit: Int) throws -> [(id: Whistle.ID, author: PersonName)] {
        try rows(
            """
            SELECT w.id, p.name FROM whistle w INDEXED BY whistle_unsolved CROSS JOIN person p ON p.id = w.author_id
            WHERE w.solution_title IS NULL ORDER BY w.created DESC LIMIT \(limit)
            """
        ) { ($0[0], PersonName(stored: $0[1])) }
    }

    /// A number that rises with each new song, tune and solution.
    package func libraryAdditions() throws -> Int {
        try value(
            """
            SELECT (SELECT total(seq) FROM sqlite_sequence WHERE name IN ('song', 'tune'))
                + (SELECT total(value) FROM setting WHERE name = 'solutions')
            """) ?? 0
    }

    package func folder(of id: Whistle.ID) throws -> String? {
        try value("SELECT folder FROM whistle_folder WHERE whistle_id = \(id)")
    }

    /// Every whistle that uses this audio, whoever may see it.
    package func whistleIDs(using audio: AudioID) throws -> [Whistle.ID] {
        try values("SELECT id FROM whistle WHERE audio_id = \(audio)")
    }

    package func insert(_ new: NewWhistle, audio: AudioID) throws -> Whistle.ID {
        let sound: SoundFacts = new.sound
        let id = Whistle.ID(
            try insert(
                """
                INSERT INTO whistle (uid, audio_id, genre_id, author_id, private, created, recorded, duration,
                    sample_rate, channels, version, source, comments, search_text)
                VALUES (\(new.uid), \(audio), \(new.genre.id), \(personID(new.author)), \(new.isPrivate),
                    \(new.created), \(sound.recorded), \(sound.duration), \(sound.sampleRate), \(sound.channels),
                    \(new.version), \(sound.source), \(new.comments.text),
                    \(SearchText(new.comments.text, sound.source, sound.folder)))
                """, into: .whistles))
        if let folder = sound.folder {
            try execute("INSERT INTO whistle_folder (whistle_id, folder) VALUES (\(id), \(folder))")
        }
        if new.author.access == .limited { try execute("INSERT INTO limited_whistle (whistle_id) VALUES (\(id))") }
        return id
    }

    /// Makes a clip share the fate of `original`, unless that is `clipper`'s own, and of all whose fate `original` shares.
    package func tie(clip: Whistle.ID, to original: Whistle.ID, madeBy clipper: PersonName) throws {
        try execute(
            """
            INSERT OR IGNORE INTO clip (whistle_id, original_id, hidden)
            SELECT \(clip), original_id, hidden FROM clip WHERE whistle_id = \(original)
            UNION SELECT \(clip), id, private FROM whistle w WHERE id = \(original) AND \(SQL.isOwn(by: clipper)) IS NOT TRUE
            """)
    }

    /// The whistles that a clip is tied to, which are public if it can be seen.
    package func originals(ofClip id: Whistle.ID, for viewer: PersonName) throws -> [Whistle] {
        try whistles(values("SELECT original_id FROM clip WHERE whistle_id = \(id)") as [Whistle.ID], for: viewer)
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
                search_text = \(SearchText(text, whistle.source, whistle.solution?.title, folder(of: whistle.id)))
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
                search_text = \(SearchText(whistle.comments, whistle.source, solution?.title, folder(of: whistle.id)))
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

    /// Deletes the whistle. The database takes its suggestions, notifications and tied clips along, and releases its audio.
    package func delete(_ whistle: Whistle) throws { try execute("DELETE FROM whistle WHERE id = \(whistle.id)") }
}
