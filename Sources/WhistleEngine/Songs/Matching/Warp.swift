import CEngine

/// The second stage of a search: the best path of a hum through one place in a song.
///
/// Its steps are half as long as the index's, the key may drift, and notes earn more for starting when the song's do.
struct Warp {
    /// Where one row of the hum fell.
    struct Point {
        var row: Hum.Row
        /// Among the steps of `song`.
        var step: Int
        /// The pitch classes by which the song is above the hum.
        var key: Int

        /// In the song's key.
        var pitchClass: Int { row.pitchClass + key }
    }

    static let framesPerStep: Int = 2

    /// The table's keys start this far below a place's own.
    private static let keysBelow: Int = 3
    /// What it counts for that the song moves to the hum's next pitch and from its last, and starts a note with it.
    private static let changeWeight: Float = 0.3
    private static let onsetWeight: Float = 0.2
    /// A path is sought within this many steps of the place, and from there back at between these steps a row.
    private static let slack: Int = 8
    private static let slopes: ClosedRange<Float> = 0.6...1.5

    /// The stretch of the song around the path.
    let song: Chromagram
    /// At least two.
    let points: [Point]
    /// What the path earns, less its costs.
    let sum: Float
    /// Seconds into the song at which it starts.
    let start: Double

    /// Nil if the song has no room for the hum there. `rows` are the hum at the place's tempo.
    init?(_ rows: [Hum.Row], to place: Sweep.Place, in map: SongMap, using table: inout WarpTable) {
        let end: Int = (place.step + 1) * SongIndex.framesPerStep / Self.framesPerStep - 1
        let bands: [Range<Int>] = rows.indices.reversed().map { back in
            let earliest: Int = end - Int(Float(back) * Self.slopes.upperBound) - Self.slack
            let latest: Int = end - Int(Float(back) * Self.slopes.lowerBound) + Self.slack
            return (earliest..<latest + 1).clamped(to: 0..<map.frameCount / Self.framesPerStep)
        }
        guard rows.count > 1, bands.allSatisfy({ !$0.isEmpty }) else { return nil }
        let steps: Range<Int> = bands[0].lowerBound..<bands[rows.count - 1].upperBound
        let song = Chromagram(map, steps: steps, framesPerStep: Self.framesPerStep)
        let lowestKey: Int = place.key - Self.keysBelow
        let earnings: [whistle_warp_row] = rows.indices.map { Self.earnings(ofRow: $0, of: rows, key: lowestKey) }
        let within: [Range<Int>] = bands.map { $0.lowerBound - steps.lowerBound..<$0.upperBound - steps.lowerBound }
        guard let path = table.bestPath(of: earnings, within: within, of: song) else { return nil }
        self.song = song
        points = zip(rows, path.cells).map { Point(row: $0, step: $1.step, key: lowestKey + $1.key) }
        sum = path.sum
        start = Double((steps.lowerBound + path.cells[0].step) * Self.framesPerStep) * Melody.frameDuration
    }

    func gain(at point: Point) -> Float { song.gains[point.step][point.pitchClass] }

    private static func earnings(ofRow row: Int, of rows: [Hum.Row], key: Int) -> whistle_warp_row {
        func pitch(of row: Hum.Row, weight: Float) -> whistle_warp_pitch {
            whistle_warp_pitch(pitch_class: (row.pitchClass + key) & (Chromagram.classCount - 1), weight: weight)
        }
        let own: Hum.Row = rows[row]
        let next: Hum.Row = rows[min(rows.count - 1, row + 1)]
        let last: Hum.Row = rows[max(0, row - 1)]
        return whistle_warp_row(
            held: pitch(of: own, weight: own.weight),
            arriving: pitch(of: next, weight: changeWeight * next.weight + (own.isOnset ? onsetWeight : 0)),
            leaving: pitch(of: last, weight: changeWeight * last.weight))
    }
}
