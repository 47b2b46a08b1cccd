import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// The songs of a store, as its owner adds, lists and removes them. Their files are only ever read.
package struct SongLibrary: Sendable {
    let file: StoreFile

    var store: Store { file.store }

    /// A page of songs; all of them without a limit.
    package func songs(matching search: SearchWords?, filter: SongFilter = .everything, after: Song.ID?, limit: Int?)
        throws -> SongPage
    {
        let found: [Song] = try store.read {
            try $0.songs(matching: search, filter: filter, after: after, limit: limit.map { min($0, .max - 1) + 1 })
        }
        guard let limit, found.count > limit else { return SongPage(songs: found, next: nil) }
        return SongPage(songs: Array(found.prefix(limit)), next: found.prefix(limit).last?.id.description)
    }

    package func detail(of id: Song.ID) throws -> SongDetail { try store.read { try existing(id, $0.detail) } }

    /// Corrects a song's names in the store, for good.
    package func edit(_ id: Song.ID, _ edit: SongEdit) throws -> Song {
        try store.write { database in
            try database.apply(edit, to: existing(id, database.song))
            return try existing(id, database.song)
        }
    }

    /// Forgets all of the songs or none. They stay out, wherever their files go, until they are named to `add`.
    package func remove(_ ids: [Song.ID]) throws -> [Song] {
        try store.write { database in
            let rules = try MusicRules(in: database)
            return try ids.withoutRepeats.map { id in
                let song: Song = try existing(id, database.song)
                let known: KnownSong = try existing(id, database.knownSong)
                try database.delete(known)
                if song.span != nil || rules.topFolder(of: song.path) != nil {
                    try database.noteRemoval(at: known.place, file: known.file, depth: 0)
                }
                return song
            }
        }
    }

    /// Forgets the songs and the added folders at or under `path`, which need not exist any more.
    package func remove(under path: FilePath) throws -> [Song] {
        let places: [FilePath] = [path.canonical, path.parent.canonical / path.name].withoutRepeats
        return try store.write { database in
            let forgotten: [[Song]] = try places.compactMap { try forget(under: $0, in: database) }
            guard !forgotten.isEmpty else {
                throw WhistleError(.notFound, "no song was learnt from \(path)", remedy: .listSongs)
            }
            return Array(forgotten.joined())
        }
    }

    /// Nil if there was nothing to forget. What lies in a folder that stays is remembered as removed.
    private func forget(under path: FilePath, in database: Database) throws -> [Song]? {
        let known: [KnownSong] = try database.knownSongs(under: path)
        let songs: [Song] = try known.compactMap { try $0.id.flatMap(database.song) }
        let hadFolder: Bool = try database.forgetSongFolders(under: path)
        let isInAddedFolder: Bool = try MusicRules(in: database).topFolder(of: path) != nil
        for song in known where song.id != nil || !isInAddedFolder {
            try database.delete(song)
            guard isInAddedFolder else { continue }
            try database.noteRemoval(at: song.place, file: song.file, depth: song.place.path.depth - path.depth)
        }
        let isFolder: Bool = FileSystem.isFolder(path) || songs.contains { $0.path != path }
        let isSubfolder: Bool = isFolder && isInAddedFolder
        if isSubfolder { try database.addRule(.removed, at: path) }
        return songs.isEmpty && !hadFolder && !isSubfolder ? nil : songs
    }

    /// Forgets songs whose files are gone. A file that comes back is learnt anew.
    package func prune(_ ids: [Song.ID]) throws {
        try store.write { database in
            for song in try ids.compactMap(database.knownSong) { try database.delete(song) }
        }
    }

    /// What a song's stored map and index are like.
    private enum Condition: Sendable {
        case whole
        /// It has no index of today's method.
        case unindexed
        /// The index is not the map's. One of them is damaged, and only the music can tell which.
        case damaged
    }

    /// What is damaged, in words.
    func problems() throws -> [String] {
        try conditions()[.damaged, default: []].map { "the map of song \($0) is damaged; a reindex mends it" }
    }

    /// Learns the songs again whose maps are damaged or of an older method, and renews the indexes that are left.
    ///
    /// A song whose file is away keeps its map, and its index is made from that.
    func reindex(progress: (Progress) -> Void) throws -> (count: Int, failed: [PassedOver]) {
        let conditions: [Condition: [Song.ID]] = try conditions()
        let unindexed: [Song.ID] = conditions[.unindexed] ?? []
        let damaged: [Song.ID] = conditions[.damaged] ?? []
        let outdated: [Song.ID] = try store.read { try $0.knownSongs() }.filter(\.isHeardByOlderMethod).compactMap(\.id)
        let failed: [PassedOver] = try hearAgain(Set(damaged + outdated), progress: progress)
        try Pipeline.run(unindexed) { id in
            (id, try? store.map(of: id)?.storedIndexes)
        } consume: { batch in
            try store.write { for case (let id, let indexes?) in batch { try $0.setIndexes(indexes, of: id) } }
        }
        return (Set(unindexed + damaged + outdated).count - failed.count, failed)
    }

    private func conditions() throws -> [Condition: [Song.ID]] {
        var all: [Condition: [Song.ID]] = [:]
        try Pipeline.run(store.read { try $0.songIDs() }) { id in
            (id, Result { try condition(of: id) })
        } consume: { batch in
            for (id, condition) in batch { try all[condition.get(), default: []].append(id) }
        }
        return all
    }

    private func condition(of id: Song.ID) throws -> Condition {
        let stored: (isThere: Bool, map: [UInt8]?, indexes: [SongGrain: [UInt8]]) = try store.read {
            (try $0.song(id) != nil, try $0.map(of: id), try $0.indexes(of: id, method: SongMethod.indexing))
        }
        guard stored.isThere else { return .whole }
        guard let map = stored.map.flatMap(SongMap.init(encoded:)) else { return .damaged }
        guard stored.indexes.count == SongGrain.allCases.count else { return .unindexed }
        return stored.indexes == map.indexes ? .whole : .damaged
    }
}

/// What `find` gives for a song that must be there.
private func existing<Record>(_ id: Song.ID, _ find: (Song.ID) throws -> Record?) throws -> Record {
    guard let record = try find(id) else { throw WhistleError(.notFound, "there is no song \(id)", remedy: .listSongs) }
    return record
}

extension FilePath {
    /// The one spelling under which a path is stored: from the root, with links followed as far as it exists.
    var canonical: FilePath { resolved ?? (parent == self ? absolute : parent.canonical / name) }

    func isInside(_ folder: FilePath) -> Bool { bytes.starts(with: (folder / "").bytes) }

    /// How many names an absolute path has.
    var depth: Int { bytes.split(separator: UInt8(ascii: "/")).count }

    /// This path and the folders above it, the nearest first.
    var lineage: [FilePath] { Array(sequence(first: self) { $0.parent == $0 ? nil : $0.parent }) }
}

extension Store {
    /// Nil if the song is gone, or its map cannot be read.
    func map(of id: Song.ID) throws -> SongMap? { try read { try $0.map(of: id) }.flatMap(SongMap.init(encoded:)) }
}

/// A short part of a song, for someone who must not learn where its file is. None of its errors holds a path.
package struct SongExcerpt: Sendable {
    /// The same for two excerpts exactly when they sound the same.
    package let name: String
    package let seconds: Double
    fileprivate let song: Song
    fileprivate let part: AudioPart
    fileprivate let audio: AudioTools

    /// Writes an MP3 without tags.
    package func write(into output: File) throws {
        do {
            try audio.convertMusicForBrowsers(song.open(), part: part, into: output)
        } catch let error as SystemError where error.isOutOfSpace {
            throw error
        } catch let error where error is AudioError || error is SystemError || error is HelperFailure {
            throw song.unavailable
        }
    }
}

extension FileMember {
    package func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let song: Song = try store.read { try existing(id, $0.song) }
        do {
            return (try song.open(), song.span == nil ? part : try song.inFile(part))
        } catch let error as SystemError {
            throw WhistleError(.notFound, "cannot play \(song.path): \(error.cause)", remedy: .updateSongs)
        }
    }

    package func excerpt(ofSong id: Song.ID, from start: Double) throws -> SongExcerpt {
        let stored: (song: Song, known: KnownSong) = try store.read {
            try (existing(id, $0.song), existing(id, $0.knownSong))
        }
        let part: AudioPart = try stored.song.inFile(AudioPart(start: start, length: Song.excerptSeconds))
        let seconds: Double = part.length ?? 0
        return SongExcerpt(
            name: "song-\(Array(stored.known.file.sha256.prefix(8)).hex)-\(part.start)-\(seconds)", seconds: seconds,
            song: stored.song, part: part, audio: file.audio)
    }
}

extension Song {
    fileprivate var unavailable: WhistleError {
        WhistleError(
            .notFound, "song \(id) cannot be played: its file is away or cannot be read",
            remedy: "The store's owner can plug in its drive, or update the songs.")
    }

    /// Where in its file a part of the song lies, as far as the song goes.
    fileprivate func inFile(_ part: AudioPart) throws(WhistleError) -> AudioPart {
        guard part.start < duration else { throw WhistleError(AudioError.partOutOfRange(duration: duration)) }
        return AudioPart(
            start: (span?.start ?? 0) + part.start, length: min(part.length ?? .infinity, duration - part.start))
    }

    /// Opening a pipe that took the file's place would wait for ever.
    fileprivate func open() throws -> File {
        guard try FileSystem.status(of: path).kind == .file else { throw unavailable }
        return try File(reading: path)
    }
}
