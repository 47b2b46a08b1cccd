import AudioTestSupport
import Testing
import WhistleEngine

extension SongMap {
    init(hearing clip: Clip, inBlocksOf size: Int = 1 << 14) {
        let samples =
            clip.channels == 2 ? clip.samples.map(Float.init) : clip.samples.flatMap { [Float($0), Float($0)] }
        var listener = SongListener()
        for start in stride(from: 0, to: samples.count, by: size) {
            listener.hear(Array(samples[start...].prefix(size)))
        }
        self = listener.finish()
    }
}

/// Songs to search, whose ids are their places.
struct Shelf {
    /// The recordings of bands 0 to 5.
    static let standard = (0..<6).reduce(into: Shelf()) { $0.add(SongMap(hearing: Band($1).recording()), as: "\($1)") }

    var songs: [(map: SongMap, index: [UInt8], work: String, version: String)] = []

    mutating func add(_ map: SongMap, as work: String, by artist: String = "") {
        songs.append((map, SongIndex.encode(map), work, work + artist))
    }

    func ranking(for hum: Clip) throws -> SongRanking {
        let melody = try #require(Melody(samples: hum.samples.map(Float.init), sampleRate: hum.sampleRate))
        var search = SongSearch(for: melody, songCount: songs.count)
        for (id, song) in songs.enumerated() { song.index.withUnsafeBytes { search.consider(Int64(id), index: $0) } }
        return search.ranking { id in
            SongSearch.Subject(map: songs[Int(id)].map, work: songs[Int(id)].work, version: songs[Int(id)].version)
        }
    }
}
