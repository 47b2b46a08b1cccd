import WhistleCore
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
