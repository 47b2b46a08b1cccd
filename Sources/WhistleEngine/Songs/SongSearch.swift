/// Looks for a melody among songs, in any key and from anywhere in them. It keeps little of each, so they can stream by.
///
///     var search: SongSearch = SongSearch(for: melody, songCount: songs.count)
///     for song in songs { search.consider(song.id, index: song.index) }
///     let ranking: SongRanking = search.ranking { id in SongSearch.Subject(map: maps[id], work: …, version: …) }
package struct SongSearch: Sendable {
    /// What the second stage needs to know of a song.
    package struct Subject {
        let map: SongMap
        /// Equal for recordings of one piece of music, which are no rivals.
        let work: String
        /// Equal for those of them that should take one row. Copies of a recording do so whatever they are called.
        let version: String

        package init(map: SongMap, work: String, version: String) {
            self.map = map
            self.work = work
            self.version = version
        }
    }

    /// A match is judged by its lead over the other songs. With fewer than this, decoys of the query are tried too.
    private static let fewestRivals: Int = 40
    /// The songs that go on to the second stage: so many, and one in `songsPerFinalist`, up to `mostFinalists`.
    private static let fewestFinalists: Int = 24
    private static let songsPerFinalist: Int = 40
    private static let mostFinalists: Int = 160
    /// The share of them that are tried in a second place too. The others seldom win there.
    private static let favouredShare: Double = 0.4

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

    /// Takes in the songs that a copy of this search has considered, on another thread perhaps.
    package mutating func merge(_ other: SongSearch) {
        tryout.merge(other.tryout)
        for decoy in decoys.indices { decoys[decoy].merge(other.decoys[decoy]) }
    }

    /// Ranks the most promising songs. `subject` is asked once about each of those, and is nil for one that is gone.
    package func ranking(subject: (Int64) throws -> Subject?) rethrows -> SongRanking {
        let wanted: Int = min(Self.mostFinalists, Self.fewestFinalists + songCount / Self.songsPerFinalist)
        var table = WarpTable()
        var finalists: [Finalist] = []
        var works: Set<String> = []
        let decoyEntrants: [[Tryout.Entrant]] = decoys.map { Array($0.ranked.prefix((songCount + 1) / 2)) }
        var decoyFinalists: [Finalist] = []
        // Copies make room for more finalists, or a library full of them would leave nothing to measure chance by.
        for entrant in tryout.ranked.prefix(2 * Self.mostFinalists) where works.count < wanted {
            guard let subject = try subject(entrant.id) else { continue }
            let places: Int = Double(finalists.count) < Self.favouredShare * Double(wanted) ? 2 : 1
            let fits: [[SongFit]] = tryout.fits(of: entrant, places: places, in: subject.map, using: &table)
            let twin: Finalist? = finalists.first { $0.isCopy(of: fits) }
            let finalist = Finalist(
                id: entrant.id, work: twin?.work ?? subject.work, version: twin?.version ?? subject.version, fits: fits)
            finalists.append(finalist)
            works.insert(finalist.work)
            for (decoy, entrants) in zip(decoys, decoyEntrants) {
                guard let same = entrants.first(where: { $0.id == entrant.id }) else { continue }
                decoyFinalists.append(
                    Finalist(
                        decoy: decoyFinalists.count,
                        fits: decoy.fits(of: same, places: places, in: subject.map, using: &table)))
            }
        }
        return SongRanking(finalists + decoyFinalists, for: hums, isSubstantial: query.isSubstantial)
    }
}
