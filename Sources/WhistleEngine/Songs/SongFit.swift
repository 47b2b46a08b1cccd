import WhistleSignal
import WhistleSystem

/// How one hum fits one place in a song, by both stages of the search.
struct SongFit {
    /// The matcher's own rough order.
    let strength: Float
    let measures: [(key: String, value: Float)]
    /// Seconds into the song at which the hum starts, and how many times longer the song takes.
    let start: Double
    let tempo: Float
    /// The pitch classes by which the song is above the hum.
    let key: Int
    let passage: SongPassage

    init(_ warp: Warp, at place: Sweep.Place, chance: Float, in map: SongMap) {
        let (slope, unevenness): (Float, Float) = warp.nearestLine
        let steps: Range<Int> = warp.firstStep..<warp.firstStep + warp.song.gains.count
        let pitches: [SongMap.Pitch] = steps.map(map.likeliest)
        let line = Likeness(of: warp, to: pitches)
        tempo = max(0.1, place.tempo * slope)
        strength = warp.sum / warp.weight - tuned.songs.unevennessWeight * unevenness
        measures = [
            ("sweep", place.promise),
            ("chance", chance),
            ("presence", warp.meanInNotes { warp.song.presence[$0.step] }),
            ("voice", map.isOfMethodOne ? 0.5 : warp.meanInNotes { warp.song.voice[$0.step] }),
            ("entrance", warp.entrance),
            ("attack", warp.attack),
            ("unevenness", unevenness),
            ("jitter", warp.jitter),
            ("waiting", warp.waiting),
            ("stretch", Float.log(tempo)),
            ("stretchSquared", Float.log(tempo) * Float.log(tempo)),
            ("error", line.error),
            ("otherOctaves", line.otherOctaves),
            ("movement", line.movement),
        ]
        let path: Range<Int> = warp.points[0].step..<(warp.points.last?.step ?? 0) + 1
        start = Double(steps.lowerBound + path.lowerBound) * SongMap.secondsPerStep
        key = warp.points[warp.points.count / 2].key
        passage = SongPassage(pitches[path])
    }
}

/// A hum beside the song's likeliest pitches, which keep the octaves and the fine tuning that folding blurs.
private struct Likeness {
    /// The mean semitones between them, within one octave.
    let error: Float
    /// The share of the hum that fits only by another octave than most of it does.
    let otherOctaves: Float
    /// The logarithm of how much more the song's pitch moves. Chance favours a song that stands still.
    let movement: Float

    /// `line` has a pitch for each step of `warp.song`.
    init(of warp: Warp, to line: [SongMap.Pitch]) {
        var errors: (sum: Float, weight: Float) = (0, 1)
        var moves: (song: Float, hum: Float) = (1, 1)
        var octaves: SIMD16<Float> = .zero
        for (last, point) in zip(warp.points, warp.points.dropFirst()) where point.row.weight > 0 {
            let pitch: SongMap.Pitch = line[point.step]
            let above: Float = pitch.semitones - point.row.pitch - Float(point.key) / Chromagram.classesPerSemitone
            let octave: Int = (above / 12).nearestInteger
            let miss: Float = abs(above - 12 * Float(octave))
            if miss < tuned.songs.nearMiss { octaves[octave & 15] += point.row.emphasis }
            errors.sum += point.row.emphasis * pitch.weight * min(miss, tuned.songs.largestMiss)
            errors.weight += point.row.emphasis * pitch.weight
            guard last.row.weight > 0, pitch.weight > SongMap.Pitch.clearWeight else { continue }
            moves.song += Self.move(from: line[last.step].semitones, to: pitch.semitones)
            moves.hum += Self.move(from: last.row.pitch, to: point.row.pitch)
        }
        error = errors.sum / errors.weight
        otherOctaves = (octaves.sum() - octaves.max()) / warp.weight
        movement = Float.log(moves.song / moves.hum)
    }

    private static func move(from: Float, to: Float) -> Float {
        min(tuned.songs.largestMove, (to - from) * (to - from))
    }
}

/// The likeliest pitches of a song where a hum fitted it. Copies of a recording share them, in key and in time.
struct SongPassage: Sendable {
    /// The steps by which the paths through two copies may start apart.
    private static let slack: Int = 3
    private static let fewestPitches: Int = 20

    /// In fifths of a semitone; negative where no tune is clear.
    private let pitches: [Int16]

    init(_ line: ArraySlice<SongMap.Pitch>) {
        pitches = line.map { $0.weight > SongMap.Pitch.clearWeight ? Int16($0.fifths) : -1 }
    }

    func isCopy(of other: SongPassage) -> Bool {
        guard abs(pitches.count - other.pitches.count) <= 2 * Self.slack else { return false }
        let mostUnequal = Int((1 - tuned.songs.copyLikeness) * Float(pitches.count))
        return (-Self.slack...Self.slack).contains { shift in
            var compared: Int = 0
            var equal: Int = 0
            for index in max(0, shift)..<max(0, shift, min(pitches.count, other.pitches.count + shift)) {
                let (own, theirs): (Int16, Int16) = (pitches[index], other.pitches[index - shift])
                guard own >= 0, theirs >= 0 else { continue }
                compared += 1
                if abs(own - theirs) <= 2 { equal += 1 }
                if compared - equal > mostUnequal { return false }
            }
            return compared >= Self.fewestPitches && Float(equal) >= tuned.songs.copyLikeness * Float(compared)
        }
    }
}
