import WhistleSignal
import WhistleSystem

/// How one hum fits one place in a song, by both stages of the search.
struct SongFit {
    /// The matcher's own rough order.
    let strength: Float
    let measures: [String: Float]
    /// Seconds into the song at which the hum starts, and how many times longer the song takes.
    let start: Double
    let tempo: Float
    /// The pitch classes by which the song is above the hum.
    let key: Int
    let passage: SongPassage

    init(_ warp: Warp, at place: Sweep.Place, chance: Float, in map: SongMap) {
        let (slope, unevenness): (Float, Float) = warp.nearestLine
        let notes: [(gain: Float, weight: Float)] = warp.notes
        let noteWeight: Float = max(1, notes.reduce(0) { $0 + $1.weight })
        let found: Float = notes.reduce(0) { $0 + $1.weight * min(tuned.warp.fullNote, $1.gain) } / noteWeight
        let gain: Float = warp.sum / warp.weight
        tempo = max(0.1, place.tempo * slope)
        strength = gain + tuned.songs.noteWeight * found - tuned.songs.unevennessWeight * unevenness
        measures = [
            "notes": found,
            "sweep": place.promise,
            "chance": chance,
            "rests": warp.quietInRests,
            "unevenness": unevenness,
            "stretch": Float.log(tempo),
            "stretchSquared": Float.log(tempo) * Float.log(tempo),
            "voice": map.isOfMethodOne ? 0.5 : warp.meanInNotes(of: warp.song.voice),
            "entrance": warp.entrance,
        ]
        start = warp.start
        key = warp.points[warp.points.count / 2].key
        passage = SongPassage(of: map, from: warp.start, steps: (warp.points.last?.step ?? 0) - warp.points[0].step)
    }
}

/// The likeliest pitches of a song where a hum fitted it. Copies of a recording share them, in key and in time.
struct SongPassage: Sendable {
    /// The steps by which the paths through two copies may start apart.
    private static let slack: Int = 3
    private static let fewestPitches: Int = 20

    /// In fifths of a semitone; nil where no tune is clear.
    private let pitches: [Int16?]

    init(of map: SongMap, from seconds: Double, steps: Int) {
        let first = Int(seconds / SongMap.secondsPerStep + 0.5)
        pitches = (first..<first + steps).clamped(to: 0..<map.stepCount).map { step in
            let voice: SongMap.Pitch = map[step: step, place: 0]
            let best: SongMap.Pitch = voice.weight > 0.5 ? voice : map[step: step, place: SongMap.voicePitches]
            return best.weight > 0.5 ? Int16(best.fifths) : nil
        }
    }

    func isCopy(of other: SongPassage) -> Bool {
        guard abs(pitches.count - other.pitches.count) <= 2 * Self.slack else { return false }
        return (-Self.slack...Self.slack).contains { shift in
            var compared: Int = 0
            var equal: Int = 0
            for case (let own?, let theirs?) in zip(
                pitches.dropFirst(max(0, shift)), other.pitches.dropFirst(max(0, -shift)))
            {
                compared += 1
                if abs(own - theirs) <= 2 { equal += 1 }
            }
            return compared >= Self.fewestPitches && Float(equal) >= tuned.songs.copyLikeness * Float(compared)
        }
    }
}
