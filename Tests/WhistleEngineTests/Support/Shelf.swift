import AudioTestSupport
import Testing
import WhistleModel
import WhistleSignal

@testable import WhistleEngine

/// A library in memory. The ids of its songs are their places.
struct Shelf: Library {
    struct Record {
        var map: SongMap
        var indexes: [SongGrain: [UInt8]]
        var fingerprint: [UInt8]
        var title: String
        var artist = ""
        var lyrics: [Lyrics.Line] = []
    }

    /// The recordings of bands 0 to 5.
    static let bands = (0..<6).reduce(into: Shelf()) { $0.add(Band($1).recording(), as: "\($1)") }

    var lines = LineLibrary()
    var records: [Record] = []
    /// For tunes and whistles. By default each is a song of its own.
    var naming: @Sendable (Item) -> Name = { Name(worth: .name, song: "\($0)") }

    var songs: [Song.ID] { records.indices.map { Song.ID(Int64($0)) } }

    mutating func add(_ recording: Clip, as title: String, by artist: String = "") {
        let (map, fingerprint) = recording.heardAsSong()
        records.append(
            Record(map: map, indexes: map.indexes, fingerprint: fingerprint, title: title, artist: artist))
    }

    mutating func add(_ item: Item, bytes: [UInt8]) {
        bytes.withUnsafeBytes {
            if case .tune(let id) = item { lines.add(tune: id, index: $0) }
            if case .whistle(let id) = item { lines.add(whistle: id, melody: $0) }
        }
    }

    mutating func add(_ item: Item, lines: [[Note]]) {
        add(item, bytes: TuneIndex.encode(Score(title: "", lines: lines)))
    }

    func rank(_ melody: Melody, limit: Int = 10, from origin: Whistle.ID? = nil) -> Identification {
        (try? Engine(self).identify(Query(melody: melody, from: origin), limit: limit)) ?? .nothing
    }

    func rank(_ melody: Melody, limit: Int = 10, naming: @escaping @Sendable (Item) -> Name) -> Identification {
        Shelf(lines: lines, records: records, naming: naming).rank(melody, limit: limit)
    }

    func ranking(for clip: Clip?, words: String? = nil) throws -> Identification {
        var query = clip?.heardAsQuery() ?? Query(melody: nil)
        query.words = words
        return try Engine(self).identify(query, limit: 10)
    }

    func readIndexes(of songs: ArraySlice<Song.ID>, grain: SongGrain, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void)
    {
        for song in songs { self[song].indexes[grain]?.withUnsafeBytes { body(song, $0) } }
    }

    func readFingerprints(of songs: ArraySlice<Song.ID>, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void) {
        for song in songs { self[song].fingerprint.withUnsafeBytes { body(song, $0) } }
    }

    func map(of song: Song.ID) -> SongMap? { self[song].map }

    func readTexts(_ body: (Item, String) -> Void) {
        for song in songs { body(.song(song), self[song].lyrics.map(\.text).joined(separator: "\n").folded) }
    }

    func words(of item: Item) -> [Lyrics.Line] { if case .song(let id) = item { self[id].lyrics } else { [] } }

    func names(of items: [Item]) -> [Item: Name] {
        items.reduce(into: [:]) { names, item in
            guard case .song(let id) = item else {
                names[item] = naming(item)
                return
            }
            let song = self[id]
            names[item] = Name(
                title: song.title, artist: song.artist, worth: .name, keys: [song.title],
                version: song.title + song.artist)
        }
    }

    private subscript(song: Song.ID) -> Record { records[Int(song.rawValue)] }
}

extension Shelf {
    init(memos: [Melody]) {
        self.init()
        for (id, melody) in memos.enumerated() { add(.whistle(id), bytes: melody.encoded) }
    }
}

extension Item {
    static func song(_ id: Int) -> Item { .song(Song.ID(Int64(id))) }
    static func tune(_ id: Int) -> Item { .tune(Tune.ID(Int64(id))) }
    static func whistle(_ id: Int) -> Item { .whistle(Whistle.ID(Int64(id))) }
}

extension Name {
    init(worth: Worth, song: String?) {
        self.init(title: song ?? "", artist: nil, worth: worth, keys: song.map { [$0] } ?? [], version: nil)
    }
}

extension Clip {
    func heardAsSong(inBlocksOf size: Int = 1 << 14) -> (map: SongMap, fingerprint: [UInt8]) {
        let stereo = channels == 2 ? samples.map(Float.init) : samples.flatMap { [Float($0), Float($0)] }
        var listener = SongListener()
        for start in stride(from: 0, to: stereo.count, by: size) { listener.hear(Array(stereo[start...].prefix(size))) }
        return listener.finish()
    }

    func heardAsQuery(_ extent: QueryListener.Extent = .opening) -> Query {
        var listener = QueryListener(sampleRate: sampleRate, played: extent)
        listener.append(samples.map(Float.init))
        return listener.finish()
    }

    /// Eight seconds of a stereo recording as a phone hears them: with an echo, and under noise that is as loud.
    func played(from start: Double, speed: Double = 1) -> Clip {
        var random = SeededRandom(seed: 5)
        let first = Int(start * Double(sampleRate))
        let heard = (first..<first + 8 * sampleRate).map { frame in
            samples[2 * frame] + 0.5 * samples[2 * max(0, frame - 700) + 1] + 0.3 * random.nextSigned()
        }
        return Clip(samples: heard, sampleRate: Int(Double(sampleRate) * speed))
    }
}
