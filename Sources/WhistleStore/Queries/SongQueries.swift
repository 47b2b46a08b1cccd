import WhistleModel
import WhistleSystem

// Songs as people see them. SongFileQueries.swift has what is known of their files.
extension Database {
    package func song(_ id: Song.ID) throws -> Song? { try songs(where: "id = \(id)").first }

    package func detail(of id: Song.ID) throws -> SongDetail? {
        try song(id).map { try SongDetail(song: $0, edited: editedFields(of: id), lyrics: lyrics(of: id)) }
    }

    /// The songs that pass the filter and have all of `search` in their names or lyrics, in the order they were added.
    package func songs(matching search: SearchWords?, filter: SongFilter, after: Song.ID?, limit: Int?) throws -> [Song]
    {
        var conditions: [SQL] = ["id > \(after?.rawValue ?? 0)"]
        for word in search?.words ?? [] {
            let isSung: SQL = "(SELECT instr(l.search_text, \(word)) FROM song_lyrics l WHERE song_id = id)"
            conditions.append("(instr(search_text, \(word)) OR \(isSung))")
        }
        if filter != .everything {
            conditions.append("id IN (SELECT value FROM \(SQL.each(try songIDs(passing: filter))))")
        }
        return try songs(where: "\(conditions.joined(by: " AND ")) ORDER BY id LIMIT \(limit ?? -1)")
    }

    package func songIDs(passing filter: SongFilter = .everything) throws -> [Song.ID] {
        let years: SQL = filter.years.map { "year BETWEEN \($0.lowerBound) AND \($0.upperBound)" } ?? "TRUE"
        let byArtist: SQL? = filter.artist.map { "instr(search_text, \($0)) AND instr(folded(artist), \($0))" }
        return try values("SELECT id FROM song WHERE \(years) AND \(byArtist ?? "TRUE") ORDER BY id")
    }

    /// Nil also if they cannot be read.
    package func lyrics(of id: Song.ID) throws -> Lyrics? {
        try value("SELECT lines FROM song_lyrics WHERE song_id = \(id)").flatMap(Lyrics.init(stored:))
    }

    package func apply(_ edit: SongEdit, to song: Song) throws {
        let fields: [SongNames.Field] = try editedFields(of: song.id) + edit.fields
        let edited: String = fields.withoutRepeats.map(\.rawValue).joined(separator: " ")
        try execute("UPDATE song SET edited = \(edited) WHERE id = \(song.id)")
        try write(song.names.taking(edit.fields, from: edit.names), of: song.id)
    }

    /// Gives a song what its file says, but for the names that the owner has corrected.
    func describe(_ id: Song.ID, names: SongNames, lyrics: Lyrics?) throws {
        guard let song = try song(id) else { return }
        try write(names.taking(editedFields(of: id), from: song.names), of: id)
        guard let lyrics else { return try execute("DELETE FROM song_lyrics WHERE song_id = \(id)") }
        try execute(
            """
            REPLACE INTO song_lyrics (song_id, lines, search_text)
            VALUES (\(id), \(lyrics.lines.jsonText()), \(lyrics.text.folded))
            """)
    }

    private func editedFields(of id: Song.ID) throws -> [SongNames.Field] {
        let edited: String = try value("SELECT edited FROM song WHERE id = \(id)") ?? ""
        return SongNames.Field.allCases.filter { edited.contains($0.rawValue) }
    }

    private func write(_ names: SongNames, of id: Song.ID) throws {
        let searchText: String = "\(names.title) \(names.artist ?? "") \(names.album ?? "")".folded
        try execute(
            """
            UPDATE song SET
                title = \(names.title), artist = \(names.artist), album = \(names.album), year = \(names.year),
                genre = \(names.genre), search_text = \(searchText)
            WHERE id = \(id)
            """)
    }

    private func songs(where condition: SQL) throws -> [Song] {
        try rows(
            """
            SELECT id, path, start, stop, duration, title, artist, album, year, genre,
                EXISTS (SELECT 1 FROM song_lyrics WHERE song_id = id)
            FROM song WHERE \(condition)
            """
        ) { row in
            let place = SongPlace(row, from: 1)
            let names = SongNames(title: row[5], artist: row[6], album: row[7], year: row[8], genre: row[9])
            return Song(
                id: row[0], names: names, hasLyrics: row[10], path: place.path, span: place.span, duration: row[4])
        }
    }
}
