import WhistleModel
import WhistleSystem

/// What shows that a file has changed, without reading it.
package struct FileStamp: Equatable, Sendable {
    package let size: Int
    let modified: Double
}

extension FileStamp {
    package init(_ status: FileStatus) { self.init(size: status.size, modified: status.modified) }
}

/// What a song is called.
package struct SongNames: Equatable, Sendable {
    package let title: String
    package let artist: String?
    package let album: String?

    package init(title: String, artist: String?, album: String?) {
        self.title = title
        self.artist = artist
        self.album = album
    }

    var searchText: String { "\(title) \(artist ?? "") \(album ?? "")".folded }
}

/// A song on its way into the store.
package struct NewSong: Sendable {
    let names: SongNames
    let duration: Double
    let sha256: [UInt8]
    let map: Analysis
    let index: Analysis

    package init(names: SongNames, duration: Double, sha256: [UInt8], map: Analysis, index: Analysis) {
        self.names = names
        self.duration = duration
        self.sha256 = sha256
        self.map = map
        self.index = index
    }
}

/// A stored song, with what its file was like when it was learnt.
package struct SongFile: Sendable {
    package let song: Song
    package let stamp: FileStamp
    package let sha256: [UInt8]
    /// The method by which it was heard.
    package let method: Int
}

/// A file that is not tried again until it changes.
package struct OmittedFile: Sendable {
    package enum Cause: Equatable, Sendable {
        /// A cover, a playlist and the like.
        case notMusic
        case bad(reason: String)
        /// Its song was removed, though its folder was not.
        case removed
    }

    package let stamp: FileStamp
    package let cause: Cause

    package init(stamp: FileStamp, cause: Cause) {
        self.stamp = stamp
        self.cause = cause
    }
}

extension FilePath: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .blob(bytes) }
    init(_ row: Row, _ column: Int32) { self.init(bytes: row.bytes(column)) }
}

extension Database {
    private static let songColumns: SQL = "id, title, artist, album, path, duration"

    /// Stores the song of the file at `path`, under its old id if it had one. Returns whether it is new.
    package func store(_ new: NewSong, at path: FilePath, stamp: FileStamp) throws -> Bool {
        let old: Song.ID? = try value("SELECT id FROM song WHERE path = \(path)")
        let id = try Song.ID(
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

    package func songFolders() throws -> [FilePath] { try values("SELECT path FROM song_folder ORDER BY path") }

    package func addSongFolder(_ folder: FilePath) throws {
        try execute("INSERT OR IGNORE INTO song_folder (path) VALUES (\(folder))")
    }

    /// Forgets the folders and omitted files at or under `path`, and returns whether there was such a folder.
    package func forgetSongFolders(under path: FilePath) throws -> Bool {
        try execute("DELETE FROM omitted_file WHERE \(SQL.path(isUnder: path))")
        try execute("DELETE FROM song_folder WHERE \(SQL.path(isUnder: path))")
        return changeCount > 0
    }

    package func omittedFiles() throws -> [FilePath: OmittedFile] {
        let files: [(FilePath, OmittedFile)] = try rows(
            "SELECT path, size, modified, removed, reason FROM omitted_file"
        ) { row in
            let cause: OmittedFile.Cause = row[3] ? .removed : row.isNull(4) ? .notMusic : .bad(reason: row[4])
            return (row[0], OmittedFile(stamp: FileStamp(size: row[1], modified: row[2]), cause: cause))
        }
        return Dictionary(files) { first, _ in first }
    }

    package func omit(_ file: OmittedFile, at path: FilePath) throws {
        let reason: String? = if case .bad(let reason) = file.cause { reason } else { nil }
        try execute(
            """
            REPLACE INTO omitted_file (path, size, modified, removed, reason)
            VALUES (\(path), \(file.stamp.size), \(file.stamp.modified), \(file.cause == .removed), \(reason))
            """)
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
