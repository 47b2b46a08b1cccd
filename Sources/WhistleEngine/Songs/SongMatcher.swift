import WhistleModel
import WhistleSignal
import WhistleSystem

/// Looks for a melody in the maps of songs, in any key and from anywhere in them.
///
/// A `Sweep` goes over every song's coarse index, another over the fine ones of the more promising songs, and a `Warp`
/// through the best places of the most promising.
struct SongMatcher: Matcher {
    /// A match is judged by its lead over the other songs. With fewer than this, decoys of the query are tried too.
    private static let fewestRivals: Int = 40
    /// The songs that get a fine sweep: so many, and one in `songsPerFineSweep`.
    private static let fewestFineSweeps: Int = 170
    private static let songsPerFineSweep: Int = 10
    /// The songs that go on to the last stage: so many, and one in `songsPerFinalist`, up to `mostFinalists`.
    private static let fewestFinalists: Int = 16
    private static let songsPerFinalist: Int = 48
    private static let mostFinalists: Int = 160
    /// The share of them that are tried in a second place too. The others seldom win there.
    private static let favouredShare: Double = 0.45
    /// The rest of them fit no better than chance.
    private static let mostEvidence: Int = 32
    /// So many songs are swept in a few milliseconds, of which sharing them among cores would waste a fifth.
    private static let songsPerCore: Int = 2_000
    /// Under a semitone and a quarter.
    private static let sameKeyClasses: Int = 3

    let proposals: [Item]
    private let melody: Melody
    private let hums: [Hum]
    private let library: any Library
    private let swept: [Swept]

    init?(for query: Query, in library: any Library) throws {
        guard let melody = query.melody, !library.songs.isEmpty else { return nil }
        self.melody = melody
        self.library = library
        hums = Hum.parts(of: melody)
        swept = try Self.promising(for: hums, in: library)
        let count: Int = min(Self.mostFinalists, Self.fewestFinalists + library.songs.count / Self.songsPerFinalist)
        proposals = swept.prefix(count).map { .song($0.song) }
    }

    func evidence(on items: [Item]) throws -> [Evidence] {
        let wanted = Set(items.compactMap { if case .song(let id) = $0 { id } else { nil } })
        var finalists: [Swept] = swept.filter { wanted.contains($0.song) }
        finalists += try Self.sweep(hums, along: wanted.subtracting(finalists.map(\.song)).sorted(), of: library)
        var all: [Evidence] = try evidence(of: hums, on: finalists, areDecoys: false)
        let decoyCount: Int = (Self.fewestRivals - 1) / library.songs.count
        for number in 0..<decoyCount {
            let decoys: [Hum] = hums.map { $0.decoy(number: number, of: decoyCount) }
            let swept: [Swept] = try Self.sweep(decoys, along: finalists.map(\.song), of: library)
            all += try evidence(of: decoys, on: swept, areDecoys: true)
        }
        let own = Set(proposals)
        return all.sorted { $0.strength > $1.strength }.withFewDecoys(\.item).enumerated().compactMap {
            rank, evidence in
            rank < Self.mostEvidence || evidence.item.map(own.contains) == false ? evidence : nil
        }
    }

    /// A song that has been swept.
    private struct Swept {
        let song: Song.ID
        let chance: Float
        /// For each hum.
        let places: [IndexRun.Places]
        let promise: Float

        var tempo: Float { places.compactMap(\.best).max { $0.promise < $1.promise }?.tempo ?? 1 }
    }

    /// The songs that are worth a fine sweep, best first. In a large library a coarse one picks them, and their tempos.
    private static func promising(for hums: [Hum], in library: any Library) throws -> [Swept] {
        let count: Int = fewestFineSweeps + library.songs.count / songsPerFineSweep
        guard library.songs.count > count else { return try sweep(hums, along: library.songs, of: library) }
        let rough: [Swept] = try sweep(hums, at: tuned.sweep.coarseTempos, .coarse, along: library.songs, of: library)
        return try tuned.sweep.coarseTempos.flatMap { tempo in
            let songs: [Song.ID] = rough.prefix(count).filter { $0.tempo == tempo }.map(\.song).sorted()
            let near: [Float] = tuned.sweep.tempos.filter { max($0 / tempo, tempo / $0) < tuned.sweep.nearTempo }
            return try sweep(hums, at: near, along: songs, of: library)
        }.sorted { $0.promise > $1.promise }
    }

    /// The most promising first.
    private static func sweep(
        _ hums: [Hum], at tempos: [Float] = tuned.sweep.tempos, _ grain: SongGrain = .fine, along songs: [Song.ID],
        of library: any Library
    ) throws -> [Swept] {
        guard !songs.isEmpty else { return [] }
        let sweeps: [[Sweep]] = hums.map { hum in tempos.map { Sweep(hum, tempo: $0, grain: grain) } }
        return try songs.scanning(sharedFrom: songsPerCore) { batch in
            var run = IndexRun()
            var read: [Song.ID] = []
            try library.readIndexes(of: batch, grain: grain) { song, index in
                read.append(song)
                run.append(index)
            }
            return zip(read, zip(run.chances, run.places(of: sweeps))).map { song, found in
                let (chance, places): (Float, [IndexRun.Places]) = found
                let promise: Float = places.reduce(0) {
                    $0 + ($1.best?.promise ?? 0) - tuned.sweep.chanceShare * chance
                }
                return Swept(song: song, chance: chance, places: places, promise: promise)
            }
        }.sorted { $0.promise > $1.promise }
    }

    private func evidence(of hums: [Hum], on swept: [Swept], areDecoys: Bool) throws -> [Evidence] {
        let rows: [[Float: [Hum.Row]]] = hums.map { hum in
            tuned.sweep.tempos.reduce(into: [:]) { $0[$1] = hum.rows(ofFrames: Float(SongMap.framesPerStep) / $1) }
        }
        var table = WarpTable()
        let fits: [[[SongFit]]] = try swept.enumerated().map { rank, song in
            try Checkpoint.pass()
            guard let map = try library.map(of: song.song) else { return hums.map { _ in [] } }
            let count: Int = Double(rank) < Self.favouredShare * Double(swept.count) ? 2 : 1
            return zip(song.places, rows).map { places, rows in
                [places.best, places.second].prefix(count).compactMap { $0 }.compactMap { place in
                    Warp(rows[place.tempo] ?? [], to: place, in: map, using: &table)
                        .map { SongFit($0, at: place, chance: song.chance, in: map) }
                }
            }
        }
        // A part of the query that a song lacks counts as the middling finalist's does, and no worse.
        let floors: [SongFit?] = hums.indices.map { part in
            let ranked: [SongFit] = fits.compactMap { $0[part].first }.sorted { $0.strength < $1.strength }
            return hums.count > 1 && !ranked.isEmpty ? ranked[ranked.count / 4] : nil
        }
        return zip(swept, fits).compactMap { evidence(on: areDecoys ? nil : .song($0.song), fits: $1, floors: floors) }
    }

    /// `fits` has, for each part of the query, how it fits each of its places.
    private func evidence(on item: Item?, fits: [[SongFit]], floors: [SongFit?]) -> Evidence? {
        let path: [(fit: SongFit, hum: Hum)] = bestPath(through: fits)
        guard let best = path.max(by: { $0.fit.strength < $1.fit.strength }) else { return nil }
        let counted: [SongFit] = zip(hums, floors).compactMap { hum, floor in
            let own: SongFit? = path.first { $0.hum.start == hum.start }?.fit
            return own?.strength ?? -.infinity >= floor?.strength ?? -.infinity ? own : floor
        }
        // Chance fits to more singing add up as noise does, with the square root of its length.
        let trust: Float = (min(melody.sungSeconds, 30) / tuned.usualSeconds).squareRoot()
        let strength: Float = counted.map(\.strength).mean * trust
        var evidence = Evidence(item: item, matcher: "songs", kind: "song", strength: strength)
        for fit in counted {
            for (name, value) in fit.measures {
                evidence.overField[name, default: 0] += value * trust / Float(counted.count)
            }
        }
        let inKey = zip(path, path.dropFirst()).filter { Self.areInOneKey($0.fit, $1.fit) }
        let following: Int = inKey.count { earlier, later in
            let expected: Double = earlier.fit.start + (later.hum.start - earlier.hum.start) * Double(earlier.fit.tempo)
            return abs(later.fit.start - expected) < tuned.songs.followingSeconds
        }
        let repeats: [Float] = fits.map {
            $0.count == 2 && Self.areInOneKey($0[0], $0[1])
                ? min($0[0].strength, $0[1].strength) / max(0.1, $0[0].strength, $0[1].strength) : 0
        }
        let size = Float.log(Float(max(Self.fewestRivals, library.songs.count)) / 1_000)
        evidence.overField["amongMany"] = strength * size
        evidence.absolute = [
            "inKey": Float(inKey.count),
            "following": Float(following),
            "parts": Float(hums.count - 1),
            "repeated": repeats.mean,
            "size": size,
        ]
        evidence.isSufficient = melody.isSubstantial
        evidence.at = max(0, best.fit.start - best.hum.start)
        evidence.passage = .song(fits.flatMap { $0.map(\.passage) })
        return evidence
    }

    /// One fit for each part that has any, favouring those that keep their key.
    private func bestPath(through fits: [[SongFit]]) -> [(fit: SongFit, hum: Hum)] {
        var paths: [(sum: Float, steps: [(fit: SongFit, hum: Hum)])] = [(0, [])]
        for (fits, hum) in zip(fits, hums) where !fits.isEmpty {
            paths = paths.flatMap { path in
                fits.map { fit in
                    let isInKey: Bool = path.steps.last.map { Self.areInOneKey($0.fit, fit) } ?? false
                    return (
                        path.sum + fit.strength + (isInKey ? tuned.songs.sameKeyBonus : 0), path.steps + [(fit, hum)]
                    )
                }
            }
        }
        return paths.max { $0.sum < $1.sum }?.steps ?? []
    }

    private static func areInOneKey(_ a: SongFit, _ b: SongFit) -> Bool {
        Chromagram.distance(a.key, b.key) <= sameKeyClasses
    }
}

extension [Song.ID] {
    /// Scans songs a batch at a time, on all cores if there are more than `few`, and joins the results in order.
    func scanning<Found: Sendable>(
        sharedFrom few: Int, _ scan: @escaping @Sendable (ArraySlice<Song.ID>) throws -> [Found]
    ) throws -> [Found] {
        let size: Int = 128
        let batches: [ArraySlice<Song.ID>] = stride(from: 0, to: count, by: size).map { self[$0...].prefix(size) }
        guard count > few else {
            return try batches.flatMap { batch in
                try Checkpoint.pass()
                return try scan(batch)
            }
        }
        var all: [Found] = []
        try Pipeline.run(batches) { batch in
            Result { try scan(batch) }
        } consume: { results in
            for result in results { all += try result.get() }
            try Checkpoint.pass()
        }
        return all
    }
}
