import WhistleMelody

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
        guard rows.count > 1, !bands.contains(where: \.isEmpty) else { return nil }
        let steps: Range<Int> = bands[0].lowerBound..<bands[rows.count - 1].upperBound
        let song: Chromagram = Chromagram(map, steps: steps, framesPerStep: Self.framesPerStep)
        let lowestKey: Int = place.key - Self.keysBelow
        let path: (cells: [(step: Int, lane: Int)], sum: Float)? = Self.unrolled(song).withUnsafeBytes { song in
            table.bestPath(within: bands) { row, gains in
                Self.fill(
                    gains, row: row, of: rows, key: lowestKey, from: bands[row].lowerBound - steps.lowerBound, of: song)
            }
        }
        guard let path else { return nil }
        self.song = song
        points = zip(rows, path.cells).map {
            Point(row: $0, step: $1.step - steps.lowerBound, key: lowestKey + $1.lane)
        }
        sum = path.sum
        start = Double(path.cells[0].step * Self.framesPerStep) * Melody.frameDuration
    }

    /// The song's gain at a point, `interval` pitch classes above the hum.
    func gain(at point: Point, interval: Int = 0) -> Float {
        song.gains[point.step][point.row.pitchClass + point.key + interval]
    }

    /// Each step's octave and then its start again, so that any eight keys lie side by side. The ends come twice.
    private static func unrolled(_ song: Chromagram) -> [(Octave, Octave.Quarter)] {
        (-1...song.gains.count).map { step in
            let octave: Octave = song.gains[step.clamped(to: 0...song.gains.count - 1)]
            return (octave, octave.quarters.0)
        }
    }

    private static func fill(
        _ gains: UnsafeMutableBufferPointer<WarpTable.Keys>, row: Int, of rows: [Hum.Row], key: Int, from first: Int,
        of song: UnsafeRawBufferPointer
    ) {
        let stride: Int = Chromagram.classCount + Octave.Quarter.scalarCount
        func lane(of row: Hum.Row) -> Int { (row.pitchClass + key) & (Chromagram.classCount - 1) }
        let own: Hum.Row = rows[row]
        let next: Hum.Row = rows[min(rows.count - 1, row + 1)]
        let last: Hum.Row = rows[max(0, row - 1)]
        let arriving: Float = changeWeight * next.weight + (own.isOnset ? onsetWeight : 0)
        let leaving: Float = changeWeight * last.weight
        let lanes: (own: Int, next: Int, last: Int) = (lane(of: own), lane(of: next), lane(of: last))
        for cell in gains.indices {
            let before: Int = (first &+ cell) &* stride
            let after: Int = before &+ 2 &* stride
            let rise: WarpTable.Keys = song.lanes(at: after &+ lanes.next) - song.lanes(at: before &+ lanes.next)
            let fall: WarpTable.Keys = song.lanes(at: before &+ lanes.last) - song.lanes(at: after &+ lanes.last)
            gains[cell] = own.weight * song.lanes(at: before &+ stride &+ lanes.own) + arriving * rise + leaving * fall
        }
    }
}
