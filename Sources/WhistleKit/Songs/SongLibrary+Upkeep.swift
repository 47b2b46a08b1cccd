import WhistleCore
import WhistleModel
import WhistleSongs
import WhistleStore
import WhistleSystem

extension SongLibrary {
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
        var report: SongReport = SongReport()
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

extension Store {
    /// Nil if the song is gone, or its map cannot be read.
    func map(of id: Song.ID) throws -> SongMap? { try read { try $0.map(of: id) }.flatMap(SongMap.init(encoded:)) }
}
