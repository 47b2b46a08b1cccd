import WhistleCore
import WhistleModel
import WhistleSystem

extension Database {
    private static let songColumns: SQL = "id, title, artist, album, path, duration"

    /// Stores the song of the file at `path`, under its old id if it had one. Returns whether it is new.
    package func store(_ new: NewSong, at path: FilePath, stamp: FileStamp) throws -> Bool {
        let old: Song.ID? = try value("SELECT id FROM song WHERE path = \(path)")
        let id: Song.ID = try Song.ID(
            insert(
                """
                REPLACE INTO song (id, path, size, modified, sha256, method, duration, title, artist, album, search_text)
                VALUES (
                    \(old), \(path), \(stamp.size), \(stamp.modified), \(new.sha256), \(new.map.method), \(new.duration),
                    \(new.names.title), \(new.names.artist), \(new.names.album), \(new.names.searchText))
                """))
        try execute("REPLACE INTO song_map (song_id, data) VALUES (\(id), \(new.map.data))")
        try setIndex(new.index, of: id)
        try execute("DELETE FROM omitted_file WHERE path = \(path)")
        return old == nil
    }

    /// Notes that a song's bytes are now at `path`. Any song that was there is forgotten.
    package func follow(_ id: Song.ID, to path: FilePath, stamp: FileStamp, names: SongNames) throws {
        try execute(
            """
            UPDATE OR REPLACE song SET
                path = \(path), size = \(stamp.size), modified = \(stamp.modified), title = \(names.title),
                artist = \(names.artist), album = \(names.album), search_text = \(names.searchText)
            WHERE id = \(id)
            """)
        try execute("DELETE FROM omitted_file WHERE path = \(path)")
    }

    package func song(_ id: Song.ID) throws -> Song? { try songs(where: "id = \(id)").first }

    /// The songs whose title, artist and album hold all of `search`, in the order they were added.
    package func songs(matching search: SearchWords?, after: Song.ID?, limit: Int?) throws -> [Song] {
        let conditions: [SQL] =
            ["id > \(after?.rawValue ?? 0)"] + (search?.words ?? []).map { "instr(search_text, \($0))" }
        return try songs(where: "\(conditions.joined(by: " AND ")) ORDER BY id LIMIT \(limit ?? -1)")
    }

    package func songIDs() throws -> [Song.ID] { try values("SELECT id FROM song ORDER BY id") }

    /// The songs at or under `path`, in the order they were added.
    package func songFiles(under path: FilePath = "/") throws -> [SongFile] {
        try songFiles(where: "\(SQL.path(isUnder: path)) ORDER BY id")
    }

    package func songFile(_ id: Song.ID) throws -> SongFile? { try songFiles(where: "id = \(id)").first }

    package func delete(_ song: Song) throws { try execute("DELETE FROM song WHERE id = \(song.id)") }

    private func songs(where condition: SQL) throws -> [Song] {
        try rows("SELECT \(Self.songColumns) FROM song WHERE \(condition)", as: Song.init)
    }

    private func songFiles(where condition: SQL) throws -> [SongFile] {
        try rows("SELECT \(Self.songColumns), size, modified, sha256, method FROM song WHERE \(condition)") {
            SongFile(song: Song($0), stamp: FileStamp(size: $0[6], modified: $0[7]), sha256: $0[8], method: $0[9])
        }
    }
}

extension Song {
    fileprivate init(_ row: Row) {
        self.init(id: row[0], title: row[1], artist: row[2], album: row[3], path: row[4], duration: row[5])
    }
}

extension SQL {
    /// Whether the column `path` is this one, or inside it.
    static func path(isUnder folder: FilePath) -> SQL {
        let prefix: FilePath = folder / ""
        return "(path = \(folder) OR substr(path, 1, \(prefix.bytes.count)) = \(prefix))"
    }
}
