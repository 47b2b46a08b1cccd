import WhistleMelody

/// Looks for a melody among songs, in any key and from anywhere in them. It keeps little of each, so they can stream by.
///
///     var search: SongSearch = SongSearch(for: melody, songCount: songs.count)
///     for song in songs { search.consider(song.id, index: song.index) }
///     let ranking: SongRanking = search.ranking(map: { maps[$0] }, song: { titles[$0] })
package struct SongSearch {
    /// A match is judged by its lead over the other songs. With fewer than this, decoys of the query are tried too.
    private static let fewestRivals: Int = 60
    /// The songs that go on to the second stage: so many, and one in `songsPerFinalist`, up to `mostFinalists`.
    private static let fewestFinalists: Int = 30
    private static let songsPerFinalist: Int = 40
    private static let mostFinalists: Int = 160

    private let query: Melody
    private let hums: [Hum]
    private let songCount: Int
    private var tryout: Tryout
    private var decoys: [Tryout]

    package init(for query: Melody, songCount: Int) {
        let hums: [Hum] = Hum.parts(of: query)
        let decoyCount: Int = (Self.fewestRivals - 1) / max(1, songCount)
        self.query = query
        self.hums = hums
        self.songCount = songCount
        tryout = Tryout(hums)
        decoys = (0..<decoyCount).map { number in Tryout(hums.map { $0.decoy(number: number, of: decoyCount) }) }
    }

    /// Takes the bytes of `SongIndex.encode`. Damaged ones are safe, and merely fit badly.
    package mutating func consider(_ id: Int64, index: UnsafeRawBufferPointer) {
        tryout.enter(id, index: index)
        for decoy in decoys.indices { decoys[decoy].enter(id, index: index) }
    }

    /// Ranks the most promising songs. Both closures are called for those alone.
    ///
    /// - Parameters:
    ///   - map: Nil for a song that is gone, or damaged.
    ///   - song: A key that is equal for recordings of the same song.
    package func ranking(map: (Int64) throws -> SongMap?, song: (Int64) throws -> String) rethrows -> SongRanking {
        let wanted: Int = min(Self.mostFinalists, Self.fewestFinalists + songCount / Self.songsPerFinalist)
        var table: WarpTable = WarpTable()
        var finalists: [Finalist] = []
        var groups: [String: Int] = [:]
        var groupCount: Int = 0
        // Copies make room for more finalists, or a library full of them would leave nothing to measure chance by.
        for entrant in tryout.ranked.prefix(Self.mostFinalists * 2) where groupCount < wanted {
            guard let map = try map(entrant.id) else { continue }
            let fits: [[SongFit]] = tryout.fits(of: entrant, in: map, using: &table)
            let title: String = try song(entrant.id)
            let group: Int = groups[title] ?? finalists.first { $0.isCopy(of: fits) }?.group ?? groupCount
            groups[title] = group
            groupCount = max(groupCount, group + 1)
            finalists.append(Finalist(id: entrant.id, group: group, fits: fits))
        }
        for decoy in decoys {
            for entrant in decoy.ranked.prefix((songCount + 1) / 2) {
                guard let map = try map(entrant.id) else { continue }
                let fits: [[SongFit]] = decoy.fits(of: entrant, in: map, using: &table)
                finalists.append(Finalist(id: nil, group: finalists.count, fits: fits))
            }
        }
        return SongRanking(finalists, for: hums, isSubstantial: query.isSubstantial)
    }
}
