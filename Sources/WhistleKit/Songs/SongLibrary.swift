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
    package func songs(matching search: SearchWords?, after: Song.ID?, limit: Int?) throws -> SongPage {
        let found: [Song] = try store.read {
            try $0.songs(matching: search, after: after, limit: limit.map { min($0, .max - 1) + 1 })
        }
        guard let limit, found.count > limit else { return SongPage(songs: found, next: nil) }
        return SongPage(songs: Array(found.prefix(limit)), next: found.prefix(limit).last?.id.description)
    }

    /// Forgets all of the songs or none. An update leaves their files out, until they change or are added again.
    package func remove(_ ids: [Song.ID]) throws -> [Song] {
        try store.write { database in try forget(ids.withoutRepeats.map(database.existingSong), in: database) }
    }

    /// Forgets the songs and the added folders at or under `path`, which need not exist any more.
    package func remove(under path: FilePath) throws -> [Song] {
        let places: [FilePath] = [path.canonical, path.parent.canonical / path.name].withoutRepeats
        return try store.write { database in
            let songs: [SongFile] = try places.flatMap(database.songFiles)
            let folders: Int = try places.count(where: database.forgetSongFolders)
            guard !songs.isEmpty || folders > 0 else {
                throw WhistleError(.notFound, "no song was learnt from \(path)", remedy: .listSongs)
            }
            return try forget(songs, in: database)
        }
    }

    private func forget(_ files: [SongFile], in database: Database) throws -> [Song] {
        let folders: [FilePath] = try database.songFolders()
        for file in files {
            try database.delete(file.song)
            guard folders.contains(where: file.song.path.isInside) else { continue }
            try database.omit(OmittedFile(stamp: file.stamp, cause: .removed), at: file.song.path)
        }
        return files.map(\.song)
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
        try conditions().filter { $0.condition == .damaged }.map {
            "the map of song \($0.file.song.id) is damaged; a reindex mends it"
        }
    }

    /// Learns the songs again whose maps are damaged or of an older method, and renews the indexes that are left.
    ///
    /// A song whose file is away keeps its map, and its index is made from that.
    func reindex(progress: (Progress) -> Void) throws -> (count: Int, failed: [PassedOver]) {
        let stale: [(file: SongFile, condition: Condition)] = try conditions().filter {
            $0.condition != .whole || $0.file.method != SongMethod.hearing
        }
        let unheard: [FolderWalk.Found] = stale.filter {
            $0.condition == .damaged || $0.file.method != SongMethod.hearing
        }
        .map { FolderWalk.Found(path: $0.file.song.path, root: $0.file.song.path) }
        var report = SongReport()
        try learn(unheard, recognizing: [], into: &report, progress: progress)
        try Pipeline.run(stale.filter { $0.condition == .unindexed }.map(\.file.song.id)) { id in
            (id, try? store.map(of: id).map(Analysis.init(indexing:)))
        } consume: { batch in
            try store.write { for case (let id, let index?) in batch { try $0.setIndex(index, of: id) } }
        }
        return (stale.count - report.failed.count, report.failed)
    }

    private func conditions() throws -> [(file: SongFile, condition: Condition)] {
        var all: [(file: SongFile, condition: Condition)] = []
        try Pipeline.run(store.read { try $0.songFiles() }) { file in
            Result { (file, try condition(of: file.song.id)) }
        } consume: { batch in
            for result in batch { all.append(try result.get()) }
        }
        return all
    }

    private func condition(of id: Song.ID) throws -> Condition {
        let stored: (isThere: Bool, map: [UInt8]?, index: [UInt8]?) = try store.read {
            (try $0.song(id) != nil, try $0.map(of: id), try $0.indexes(of: [id], method: SongMethod.indexing)[0])
        }
        guard stored.isThere else { return .whole }
        guard let map = stored.map.flatMap(SongMap.init(encoded:)) else { return .damaged }
        guard let index = stored.index else { return .unindexed }
        return index == SongIndex.encode(map) ? .whole : .damaged
    }
}

extension StoreFile {
    package var songLibrary: SongLibrary { SongLibrary(file: self) }
}

extension Database {
    func existingSong(_ id: Song.ID) throws -> SongFile {
        guard let file = try songFile(id) else {
            throw WhistleError(.notFound, "there is no song \(id)", remedy: .listSongs)
        }
        return file
    }
}

extension FilePath {
    /// The one spelling under which a path is stored: from the root, with links followed as far as it exists.
    var canonical: FilePath { resolved ?? (parent == self ? absolute : parent.canonical / name) }

    func isInside(_ folder: FilePath) -> Bool { bytes.starts(with: (folder / "").bytes) }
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
    fileprivate let start: Double
    fileprivate let audio: AudioTools

    /// Writes an MP3 without tags.
    package func write(into output: File) throws {
        do {
            try audio.convertMusicForBrowsers(song.open(), part: AudioPart(start: start, length: seconds), into: output)
        } catch let error as SystemError where error.isOutOfSpace {
            throw error
        } catch let error where error is AudioError || error is SystemError {
            throw song.unavailable
        }
    }
}

extension FileMember {
    package func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let song: Song = try store.read { try $0.existingSong(id).song }
        do {
            return (try song.open(), part)
        } catch let error as SystemError {
            throw WhistleError(.notFound, "cannot play \(song.path): \(error.cause)", remedy: .updateSongs)
        }
    }

    package func excerpt(ofSong id: Song.ID, from start: Double) throws -> SongExcerpt {
        let stored: SongFile = try store.read { try $0.existingSong(id) }
        let song: Song = stored.song
        guard start < song.duration else { throw WhistleError(AudioError.partOutOfRange(duration: song.duration)) }
        return SongExcerpt(
            name: "song-\(Array(stored.sha256.prefix(8)).hex)-\(start)",
            seconds: min(Song.excerptSeconds, song.duration - start), song: song, start: start, audio: file.audio)
    }
}

extension Song {
    fileprivate var unavailable: WhistleError {
        WhistleError(
            .notFound, "song \(id) cannot be played: its file is away or cannot be read",
            remedy: "The store's owner can plug in its drive, or update the songs.")
    }

    /// Opening a pipe that took the file's place would wait for ever.
    fileprivate func open() throws -> File {
        guard try FileSystem.status(of: path).kind == .file else { throw unavailable }
        return try File(reading: path)
    }
}
