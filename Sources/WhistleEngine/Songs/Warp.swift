import CEngine
import WhistleSignal
import WhistleSystem

/// The second stage of a search: the best path of a hum through one place in a song.
///
/// Its steps are the map's own, the key may drift, and notes earn more for starting when the song's do. After a line, the
/// path may wait for the song's next.
struct Warp {
    /// Where one row of the hum fell.
    struct Point {
        var row: Hum.Row
        /// Among the steps of `song`.
        var step: Int
        /// The pitch classes by which the song is above the hum.
        var key: Int
        /// Its step, had the path not waited after it.
        var beat: Int
    }

    /// The table's keys start this far below a place's own.
    private static let keysBelow: Int = 3
    /// A path ends within this many steps of the place.
    private static let slack: Int = 8

    /// The stretch of the song around the path.
    let song: Chromagram
    /// At least two.
    let points: [Point]
    /// What the path earns, less its costs.
    let sum: Float
    /// The map's step at which `song` starts.
    let firstStep: Int
    /// The weight of the hum.
    let weight: Float

    /// Nil if the song has no room for the hum there. `rows` are the hum at the place's tempo.
    init?(_ rows: [Hum.Row], to place: Sweep.Place, in map: SongMap, using table: inout WarpTable) {
        var waits: Int = rows.count(where: \.mayWait)
        let bands: [Range<Int>] = zip(rows, rows.indices.reversed()).map { row, back in
            defer { if row.mayWait { waits -= 1 } }
            let early: Int = Self.slack + min(tuned.warp.longestWaits, waits * tuned.warp.longestWait)
            let earliest: Int = place.step - Int(Float(back) * tuned.warp.slopes.upperBound) - early
            let latest: Int = place.step - Int(Float(back) * tuned.warp.slopes.lowerBound) + Self.slack
            return (earliest..<latest + 1).clamped(to: 0..<map.stepCount)
        }
        guard rows.count > 1, bands.allSatisfy({ !$0.isEmpty }) else { return nil }
        let steps: Range<Int> = bands[0].lowerBound..<bands[rows.count - 1].upperBound
        let song = Chromagram(map, steps: steps, size: 1)
        let lowestKey: Int = place.key - Self.keysBelow
        let earnings: [whistle_warp_row?] = rows.indices.map {
            rows[$0].mayWait ? nil : Self.earnings(ofRow: $0, of: rows, key: lowestKey)
        }
        let within: [Range<Int>] = bands.map { $0.lowerBound - steps.lowerBound..<$0.upperBound - steps.lowerBound }
        guard let path = table.bestPath(of: earnings, within: within, of: song) else { return nil }
        self.song = song
        points = zip(rows, path.cells).map { Point(row: $0, step: $1.step, key: lowestKey + $1.key, beat: $1.beat) }
        sum = path.sum
        firstStep = steps.lowerBound
        weight = max(1, rows.reduce(0) { $0 + $1.emphasis })
    }

    /// The mean of a measure under the hum's notes.
    func meanInNotes(of measure: (Point) -> Float) -> Float {
        points.reduce(0) { $0 + $1.row.emphasis * measure($1) } / weight
    }

    /// How much the song's tune swells where the hum starts a note.
    var attack: Float {
        points.lazy.filter(\.row.isOnset).map {
            song.presence[min(song.presence.count - 1, $0.step + 1)] - song.presence[max(0, $0.step - 1)]
        }.mean
    }

    /// The steps for which it waits, for its length.
    var waiting: Float { Float(points[0].beat - points[0].step) / weight }

    /// The mean steps by which one half second of the path is longer or shorter than the next.
    var jitter: Float {
        points.indices.dropFirst(Self.slack).dropLast(Self.slack).lazy.map {
            Float(abs(points[$0 - Self.slack].beat + points[$0 + Self.slack].beat - 2 * points[$0].beat))
        }.mean
    }

    /// How much likelier the voice is just after the path's start than before it. People begin where a line does.
    var entrance: Float {
        let first: Int = points[0].step
        return song.voice[first...].prefix(Self.slack).mean - song.voice[..<first].suffix(Self.slack).mean
    }

    /// The steps a row of the straight line nearest to the path, and how far the path strays from it, for its length.
    var nearestLine: (slope: Float, unevenness: Float) {
        let count = Float(points.count)
        let meanStep: Float = points.reduce(0) { $0 + Float($1.beat) } / count
        let centred: [(row: Float, step: Float)] = points.enumerated().map {
            (Float($0) - (count - 1) / 2, Float($1.beat) - meanStep)
        }
        let slope: Float = centred.reduce(0) { $0 + $1.row * $1.step } / centred.reduce(0) { $0 + $1.row * $1.row }
        let misses: [Float] = centred.map { $0.step - slope * $0.row }
        return (slope, (misses.reduce(0) { $0 + $1 * $1 } / count).squareRoot() / count)
    }

    private static func earnings(ofRow row: Int, of rows: [Hum.Row], key: Int) -> whistle_warp_row {
        func pitch(of row: Hum.Row, weight: Float) -> whistle_warp_pitch {
            whistle_warp_pitch(pitch_class: (row.pitchClass + key) & (Chromagram.classCount - 1), weight: weight)
        }
        let own: Hum.Row = rows[row]
        let next: Hum.Row = rows[min(rows.count - 1, row + 1)]
        let last: Hum.Row = rows[max(0, row - 1)]
        return whistle_warp_row(
            held: pitch(of: own, weight: own.emphasis),
            arriving: pitch(
                of: next, weight: tuned.warp.changeWeight * next.weight + (own.isOnset ? tuned.warp.onsetWeight : 0)),
            leaving: pitch(of: last, weight: tuned.warp.changeWeight * last.weight),
            presence: own.weight > 0 ? tuned.warp.presenceWeight * own.emphasis : -tuned.warp.restWeight,
            swell: tuned.warp.edgeWeight * (next.share - last.share))
    }
}
