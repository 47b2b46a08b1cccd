import WhistleModel
import WhistleSystem

/// What shows that a file, or what its names depend on, has changed, without reading it.
package struct FileStamp: Equatable, Sendable {
    package let size: Int
    package let modified: Double
    package let changed: Double
    package let context: Int
}

extension FileStamp {
    package init(_ status: FileStatus, context: Int) {
        self.init(size: status.size, modified: status.modified, changed: status.changed, context: context)
    }

    fileprivate init(_ row: Row, from first: Int32) {
        self.init(size: row[first], modified: row[first + 1], changed: row[first + 2], context: row[first + 3])
    }

    fileprivate var sql: SQL { "\(size), \(modified), \(changed), \(context)" }
}

/// A file, or a track in one.
package struct SongPlace: Sendable {
    package var path: FilePath
    package let span: Song.Span?

    package init(path: FilePath, span: Song.Span?) {
        self.path = path
        self.span = span
    }

    /// From the columns `path`, `start` and `stop`.
    init(_ row: Row, from first: Int32) {
        span = row.isNull(first + 1) ? nil : Song.Span(start: row[first + 1], stop: row[first + 2])
        path = span == nil ? row[first] : (row[first] as FilePath).parent
    }

    /// What the column `path` holds.
    fileprivate var key: FilePath { span.map { path / FilePath($0.start.description) } ?? path }
}

/// What a file was like when it was last read.
package struct FileRecord: Sendable {
    /// How a file was read. One that could be read better is read again.
    package enum Reading: Int, Sendable {
        /// By release 2, whose hash is of the whole file, and whose stamp has only the size and the date.
        case bytes
        case withoutTagLib
        case withTagLib
    }

    package var stamp: FileStamp
    package let reading: Reading
    /// Of the bytes that hold the sound.
    package let sha256: [UInt8]

    package init(stamp: FileStamp, reading: Reading, sha256: [UInt8]) {
        self.stamp = stamp
        self.reading = reading
        self.sha256 = sha256
    }

    fileprivate var sql: SQL { "\(stamp.sql), \(reading.rawValue), \(sha256)" }
}

/// A song that the store has or had, with what is known of its file.
package struct KnownSong: Sendable {
    package enum State: Sendable {
        /// With the method by which it was heard.
        case stored(Song.ID, method: Int)
        /// By itself at depth 0, with its folder at 1, and so on.
        case removed(depth: Int)
    }

    package let place: SongPlace
    package let file: FileRecord
    package let state: State

    /// Nil if it was removed.
    package var id: Song.ID? { if case .stored(let id, _) = state { id } else { nil } }
}

/// What the store keeps of a song's sound.
package struct SongSound: Sendable {
    package let duration: Double
    package let map: Analysis
    let indexes: [SongGrain: Analysis]
    let fingerprint: [UInt8]

    package init(duration: Double, map: Analysis, indexes: [SongGrain: Analysis], fingerprint: [UInt8]) {
        self.duration = duration
        self.map = map
        self.indexes = indexes
        self.fingerprint = fingerprint
    }
}

/// A file that is not tried again until it changes.
package struct OmittedFile: Sendable {
    package let stamp: FileStamp
    /// Why it is bad music; nil for a cover, a playlist and the like.
    package let reason: String?

    package init(stamp: FileStamp, reason: String?) {
        self.stamp = stamp
        self.reason = reason
    }
}

/// Something that the owner said about a file or folder of music.
package struct SongRule: Sendable {
    package enum Kind: String, Sendable {
        /// The value is the charset of its old tags.
        case encoding
        /// The value is a pattern for what to leave out under it.
        case exclude
        /// It is a folder that was removed from one that stays.
        case removed
        /// It is a file that was named by itself, and counts wherever it lies.
        case named
    }

    package let kind: Kind
    package let value: FilePath
}

extension FilePath: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .blob(bytes) }
    init(_ row: Row, _ column: Int32) { self.init(bytes: row.bytes(column)) }
}

extension Database {
    private static let fileColumns: SQL = "size, modified, changed, context, reading, sha256"

    /// The songs at or under `path`, in the order they were added, and then those that were removed.
    package func knownSongs(under path: FilePath? = nil) throws -> [KnownSong] {
        let condition: SQL = path.map(SQL.path(isUnder:)) ?? "TRUE"
        return try storedSongs(where: "\(condition) ORDER BY id")
            + rows("SELECT path, start, NULL, \(Self.fileColumns), depth FROM removed_song WHERE \(condition)") {
                KnownSong($0, state: .removed(depth: $0[9]))
            }
    }

    package func knownSong(_ id: Song.ID) throws -> KnownSong? { try storedSongs(where: "id = \(id)").first }

    private func storedSongs(where condition: SQL) throws -> [KnownSong] {
        try rows("SELECT path, start, stop, \(Self.fileColumns), id, method FROM song WHERE \(condition)") {
            KnownSong($0, state: .stored($0[9], method: $0[10]))
        }
    }

    /// Stores what was read of a song, under its old id if it had one, and returns whether it is new.
    ///
    /// Without `sound`, it keeps what was heard before. Nothing is stored of an old song that was removed meanwhile.
    package func store(
        _ old: Song.ID?, at place: SongPlace, file: FileRecord, names: SongNames, lyrics: Lyrics?, sound: SongSound?
    ) throws -> Bool {
        let present: Song.ID? = try old ?? value("SELECT id FROM song WHERE path = \(place.key)")
        let id: Song.ID =
            try present
            ?? Song.ID(
                insert(
                    """
                    INSERT INTO song (path, \(Self.fileColumns), method, duration, title, search_text)
                    VALUES (\(place.key), \(file.sql), 0, 0, \(names.title), '')
                    """))
        try execute(
            """
            UPDATE OR REPLACE song
            SET (path, start, stop, \(Self.fileColumns)) =
                (\(place.key), \(place.span?.start), \(place.span?.stop), \(file.sql))
            WHERE id = \(id)
            """)
        guard changeCount > 0 else { return false }
        try describe(id, names: names, lyrics: lyrics)
        if let sound {
            try execute("UPDATE song SET method = \(sound.map.method), duration = \(sound.duration) WHERE id = \(id)")
            try execute("REPLACE INTO song_map (song_id, data) VALUES (\(id), \(sound.map.data))")
            try execute("REPLACE INTO song_fingerprint (song_id, data) VALUES (\(id), \(sound.fingerprint))")
            try setIndexes(sound.indexes, of: id)
        }
        return present == nil
    }

    package func noteRemoval(at place: SongPlace, file: FileRecord, depth: Int) throws {
        try execute(
            """
            REPLACE INTO removed_song (path, start, \(Self.fileColumns), depth)
            VALUES (\(place.key), \(place.span?.start), \(file.sql), \(depth))
            """)
    }

    /// Forgets a song, or that it was removed.
    package func delete(_ song: KnownSong) throws {
        guard let id = song.id else { return try execute("DELETE FROM removed_song WHERE path = \(song.place.key)") }
        try execute("DELETE FROM song WHERE id = \(id)")
    }

    /// Notes that the sound of each song is now in another file, whose names have yet to be read. Files may swap places.
    package func follow(_ moves: [(song: KnownSong, path: FilePath, status: FileStatus)]) throws {
        for move in moves {
            if let id = move.song.id {
                try execute("UPDATE song SET path = CAST(id AS BLOB) WHERE id = \(id)")
            } else {
                try delete(move.song)
            }
        }
        for (song, path, status) in moves {
            let place = SongPlace(path: path, span: song.place.span)
            var file: FileRecord = song.file
            file.stamp = FileStamp(size: status.size, modified: status.modified, changed: 0, context: 0)
            switch song.state {
            case .removed(let depth): try noteRemoval(at: place, file: file, depth: depth)
            case .stored(let id, _):
                try execute(
                    "UPDATE OR REPLACE song SET (path, \(Self.fileColumns)) = (\(place.key), \(file.sql)) WHERE id = \(id)"
                )
            }
        }
    }

    package func songFolders() throws -> [FilePath] { try values("SELECT path FROM song_folder ORDER BY path") }

    package func addSongFolder(_ folder: FilePath) throws {
        try execute("INSERT OR IGNORE INTO song_folder (path) VALUES (\(folder))")
    }

    /// Forgets the folders, rules and omitted files at or under `path`, and returns whether there was such a folder.
    package func forgetSongFolders(under path: FilePath) throws -> Bool {
        for table: SQL in ["omitted_file", "song_rule", "song_folder"] {
            try execute("DELETE FROM \(table) WHERE \(SQL.path(isUnder: path))")
        }
        return changeCount > 0
    }

    package func songRules() throws -> [FilePath: [SongRule]] {
        var rules: [FilePath: [SongRule]] = [:]
        try forEachRow(of: "SELECT path, kind, value FROM song_rule") { row in
            guard let kind = SongRule.Kind(rawValue: row[1]) else { return }
            rules[row[0], default: []].append(SongRule(kind: kind, value: row[2]))
        }
        return rules
    }

    package func addRule(_ kind: SongRule.Kind, _ value: FilePath = "", at path: FilePath) throws {
        try execute("REPLACE INTO song_rule (path, kind, value) VALUES (\(path), \(kind.rawValue), \(value))")
    }

    package func deleteRules(_ kind: SongRule.Kind, at path: FilePath) throws {
        try execute("DELETE FROM song_rule WHERE path = \(path) AND kind = \(kind.rawValue)")
    }

    package func omittedFiles() throws -> [FilePath: OmittedFile] {
        var files: [FilePath: OmittedFile] = [:]
        try forEachRow(of: "SELECT path, size, modified, changed, context, reason FROM omitted_file") {
            files[$0[0]] = OmittedFile(stamp: FileStamp($0, from: 1), reason: $0[5])
        }
        return files
    }

    /// With nil, the file is no longer omitted.
    package func omit(_ file: OmittedFile?, at path: FilePath) throws {
        guard let file else { return try execute("DELETE FROM omitted_file WHERE path = \(path)") }
        try execute(
            """
            REPLACE INTO omitted_file (path, size, modified, changed, context, reason)
            VALUES (\(path), \(file.stamp.sql), \(file.reason))
            """)
    }
}

extension KnownSong {
    fileprivate init(_ row: Row, state: State) {
        let reading: FileRecord.Reading = FileRecord.Reading(rawValue: row[7]) ?? .bytes
        self.init(
            place: SongPlace(row, from: 0),
            file: FileRecord(stamp: FileStamp(row, from: 3), reading: reading, sha256: row[8]), state: state)
    }
}

extension SQL {
    /// Whether the column `path` is this one, or inside it.
    static func path(isUnder folder: FilePath) -> SQL {
        let prefix: FilePath = folder / ""
        return "(path = \(folder) OR substr(path, 1, \(prefix.bytes.count)) = \(prefix))"
    }
}
