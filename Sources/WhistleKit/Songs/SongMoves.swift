import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// Finds the files that known songs have moved to, by their sound.
struct SongMoves {
    /// By the path that each came from, the files that hold its sound now. A file may have stayed in its place.
    private(set) var targets: [FilePath: MusicFile] = [:]

    /// - Parameters:
    ///   - vacated: By their paths, the songs whose files are gone or have changed.
    ///   - files: The new and changed files.
    init(of vacated: [FilePath: KnownSong], among files: [MusicFile], audio: AudioTools, progress: (Progress) -> Void) {
        let oldSizes = Set(vacated.values.filter { $0.file.reading == .bytes }.map(\.file.stamp.size))
        var open: [[UInt8]: [FilePath]] = Dictionary(grouping: vacated.keys.sorted()) { vacated[$0]?.mark ?? [] }
        var unclaimed: [(file: MusicFile, marks: [[UInt8]])] = []
        var unreadable: Set<FilePath> = []
        var done: Int = 0
        Pipeline.run(files) { file in
            (file, Result { try file.marks(withOld: oldSizes.contains(file.stamp.size), audio: audio) })
        } consume: { batch in
            for (file, marks) in batch {
                switch marks {
                case .success(let marks): unclaimed.append((file, marks))
                case .failure(let error): if error is SystemError { unreadable.insert(file.path) }
                }
            }
            done += batch.count
            progress(Progress(done: done, total: files.count))
        }
        // Of several copies, each keeps its own songs as far as its path tells. A song comes before a removal.
        let preferences: [(FilePath, FilePath) -> Bool] = [
            { $0 == $1 }, { $0.name == $1.name && $0.parent.name == $1.parent.name }, { $0.name == $1.name },
            { old, _ in vacated[old]?.id != nil }, { _, _ in true },
        ]
        for fits in preferences {
            unclaimed.removeAll { file, marks in
                for mark in marks {
                    let place: Int? = open[mark]?.firstIndex { fits($0, file.path) && !unreadable.contains($0) }
                    guard let place, let old = open[mark]?.remove(at: place) else { continue }
                    targets[old] = file
                    return true
                }
                return false
            }
        }
    }

    /// Gives the songs their new places, and returns how many have moved. Those whose files were overwritten are forgotten.
    func commit(known: [FilePath: [KnownSong]], rules: MusicRules, to database: Database) throws -> Int {
        for file in targets.values where targets[file.path] == nil {
            for song in known[file.path] ?? [] { try database.delete(song) }
        }
        let moves: [(song: KnownSong, path: FilePath, status: FileStatus)] = targets.flatMap { old, file in
            (known[old] ?? []).map { ($0, file.path, file.found.status) }
        }
        try database.follow(moves)
        let inhabited = Set(Set(known.keys.map(\.parent)).flatMap(\.lineage))
        for (song, path, _) in moves {
            // A removed folder that was renamed stays removed.
            guard case .removed(let depth) = song.state, depth > 0,
                let old = song.place.path.lineage.dropFirst(depth).first, let new = path.lineage.dropFirst(depth).first
            else { continue }
            let hasLeft: Bool = rules.has(.removed, at: old) && FileSystem.lacks(old)
            let isNewSubfolder: Bool = !inhabited.contains(new) && rules.topFolder(of: new.parent) != nil
            guard hasLeft, isNewSubfolder, !rules.folders.contains(new) else { continue }
            try database.deleteRules(.removed, at: old)
            try database.addRule(.removed, at: new)
        }
        return moves.count { $0.song.id != nil && $0.song.place.path != $0.path }
    }
}

/// Songs whose files are gone, and were known by all their bytes. If one was retagged too, only hearing it tells.
struct LostSongs {
    /// Decoders disagree on the padding at a file's ends.
    private static let slack: Double = 0.6

    private var songs: [Song] = []

    init() {}

    init(among known: [KnownSong], in database: Database) throws {
        songs = try known.filter { $0.file.reading == .bytes && FileSystem.lacks($0.place.path) }.compactMap(\.id)
            .sorted().compactMap(database.song)
    }

    /// The one that a new song is, which is then no longer lost.
    mutating func claim(_ sound: SongSound, in database: Database) throws -> Song? {
        guard !songs.isEmpty, let heard = sound.map.data.flatMap(SongMap.init(encoded:)) else { return nil }
        let place: Int? = try songs.firstIndex { song in
            guard abs(song.duration - sound.duration) < Self.slack else { return false }
            return try database.map(of: song.id).flatMap(SongMap.init(encoded:)).map(heard.isOfSameRecording) ?? false
        }
        return place.map { songs.remove(at: $0) }
    }
}

extension KnownSong {
    /// What its file is known by. Of a removed one, release 2 kept only the size and the date.
    fileprivate var mark: [UInt8] { file.sha256.isEmpty ? file.stamp.mark : file.sha256 }
}

extension FileStamp {
    fileprivate var mark: [UInt8] { Array("\(size) \(modified)".utf8) }
}

extension MusicFile {
    /// What it may be known by: its sound, and what release 2 went by.
    fileprivate func marks(withOld: Bool, audio: AudioTools) throws -> [[UInt8]] {
        let file: File = try open()
        let sound: [UInt8] = try audio.openMusic(file).soundHash()
        return withOld ? [sound, try SHA256.hash(contentsOf: file), stamp.mark] : [sound]
    }
}
