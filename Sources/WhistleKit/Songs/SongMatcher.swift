import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// Searches the owner's music. The songs stream from the store for each query, so their number costs no memory.
struct SongMatcher: Sendable {
    /// Songs to a read of the store and to a turn on a core: about 200 kB, and a millisecond.
    private static let batchSize: Int = 10
    /// Up to this many songs, more threads cost more than they save.
    private static let mostForOneCore: Int = 200

    private let store: Store
    private let ids: [Song.ID]

    init(in store: Store) throws {
        self.store = store
        ids = try store.read { try $0.songIDs() }
    }

    var isEmpty: Bool { ids.isEmpty }

    func opinion(on melody: Melody) throws -> Opinion {
        guard !isEmpty else { return .none }
        var songs: [Int64: Song] = [:]
        let ranking: SongRanking = try sweep(for: melody).ranking { id in
            try Checkpoint.pass()
            let stored: (song: Song?, map: [UInt8]?) = try store.read {
                try ($0.song(Song.ID(id)), $0.map(of: Song.ID(id)))
            }
            guard let song = stored.song, let map = stored.map.flatMap(SongMap.init(encoded:)) else { return nil }
            songs[id] = song
            let work: String = song.title.withoutEdition.songKey ?? "song \(id)"
            return SongSearch.Subject(map: map, work: work, version: "\(work) \(song.fullTitle.foldedLetters)")
        }
        let candidates: [Opinion.Candidate] = ranking.rows.compactMap { row in
            songs[row.id].map {
                Opinion.Candidate(
                    Match($0, score: RankedMatch.score(strength: row.strength), at: row.at), strength: row.strength)
            }
        }
        return Opinion(candidates: candidates, isConfident: ranking.isConfident)
    }

    /// The first stage, on all cores.
    private func sweep(for melody: Melody) throws -> SongSearch {
        let fresh = SongSearch(for: melody, songCount: ids.count)
        let batches: [ArraySlice<Song.ID>] = stride(from: 0, to: ids.count, by: Self.batchSize).map {
            ids[$0...].prefix(Self.batchSize)
        }
        guard ids.count > Self.mostForOneCore else { return try batches.reduce(fresh) { try considering($1, in: $0) } }
        var whole: SongSearch = fresh
        try Pipeline.run(batches, window: 2 * Threads.coreCount) { batch in
            Result { try considering(batch, in: fresh) }
        } consume: { parts in
            for part in parts { whole.merge(try part.get()) }
            try Checkpoint.pass()
        }
        return whole
    }

    /// An index that is missing or of an older method is computed in memory.
    private func considering(_ batch: ArraySlice<Song.ID>, in earlier: SongSearch) throws -> SongSearch {
        var search: SongSearch = earlier
        let stored: [[UInt8]?] = try store.read { try $0.indexes(of: batch, method: SongMethod.indexing) }
        for (id, index) in zip(batch, stored) {
            try (index ?? store.map(of: id).map(SongIndex.encode))?.withUnsafeBytes {
                search.consider(id.rawValue, index: $0)
            }
        }
        return search
    }
}
