import CEngine
import WhistleSignal

/// A part of a query, up to about 13 seconds long, in the forms that the stages of matching compare.
///
/// A longer query is matched segment by segment, so it may repeat the tune, change key or wander off.
struct Segment: Sendable {
    /// One moment of the segment, in the whole-number units of `Aligner`.
    typealias Row = whistle_align_row

    /// The second stage sees about five rows a second, and the last about sixteen.
    static let roughTicksPerRow: Int = 6
    static let fineTicksPerRow: Int = 2
    /// The key may move a little about once a note.
    private static let ticksPerDrift: Int = 12
    /// Keeps the cost of an alignment inside 16 bits.
    private static let mostTicks: Int = 420
    /// A fourth, taken in the wrong octave, is a leap of seven semitones; singers fall a little short.
    private static let leastLeap: Int16 = 6 * Int16(Aligner.stepsPerSemitone)
    /// Nearly two minutes. A longer query is sampled evenly.
    private static let mostSegments: Int = 8

    let tickCount: Int
    let roughRows: [Row]
    let fineRows: [Row]
    /// The frame of the query at each of `fineRows`.
    let frames: [Int]
    /// Whether each of them is a rest.
    let rests: [Bool]
    /// Whether the pitch leaps anywhere so far that the singer may have changed octave.
    let hasLeap: Bool
    private let ticks: ArraySlice<Contour.Tick>
    private let mean: Float

    static func segments(of melody: Melody, tempo: Double) -> [Segment] {
        let ticks: [Contour.Tick] = Contour(melody.frames[...], tempo: tempo).ticks
        let count: Int = (ticks.count + mostTicks - 1) / mostTicks
        let kept: Int = min(count, mostSegments)
        return (0..<kept).compactMap { number in
            let index: Int = number * count / kept
            return Segment(ticks[ticks.count * index / count..<ticks.count * (index + 1) / count].drop(while: \.isRest))
        }
    }

    private init?(_ ticks: ArraySlice<Contour.Tick>) {
        guard !ticks.isEmpty else { return nil }
        self.ticks = ticks
        mean = ticks.reduce(0) { $0 + $1.pitch } / Float(ticks.count)
        tickCount = ticks.count
        let starts: StrideTo<Int> = stride(from: ticks.startIndex, to: ticks.endIndex, by: Self.fineTicksPerRow)
        frames = starts.map { ticks[$0].frame }
        rests = starts.map { ticks[$0...].prefix(Self.fineTicksPerRow).allSatisfy(\.isRest) }
        roughRows = Self.rows(of: ticks, each: Self.roughTicksPerRow, around: mean, costs: tuned.roughCosts)
        fineRows = Self.rows(
            of: Self.emphasised(ticks), each: Self.fineTicksPerRow, around: mean, costs: tuned.fineCosts)
        hasLeap = zip(roughRows, roughRows.dropFirst(2)).contains { abs($0.pitch - $1.pitch) >= Self.leastLeap }
    }

    /// The semitones from the mean, and the weight from 0 to 1, of each `size` ticks.
    func outlineRows(each size: Int) -> [(pitch: Float, weight: Float)] {
        stride(from: ticks.startIndex, to: ticks.endIndex, by: size).map { start in
            let group: ArraySlice<Contour.Tick> = ticks[start...].prefix(size)
            let weight: Float = group.reduce(0) { $0 + $1.weight }
            let average: Float = group.reduce(0) { $0 + $1.pitch } / Float(group.count)
            // A line's steps are means, but a mean takes in the singer's scoops.
            return ((average + group.steadyPitch) / 2 - mean, weight / Float(size))
        }
    }

    private static func emphasised(_ plain: ArraySlice<Contour.Tick>) -> ArraySlice<Contour.Tick> {
        var ticks: ArraySlice<Contour.Tick> = plain
        for (index, rarity) in zip(ticks.indices, Rarity.of(plain.map { ($0.pitch, $0.isRest ? 0 : $0.weight) })) {
            if !ticks[index].isRest { ticks[index].weight *= rarity }
        }
        return ticks
    }

    private static func rows(
        of ticks: ArraySlice<Contour.Tick>, each size: Int, around mean: Float, costs: AlignmentCosts
    ) -> [Row] {
        var sinceDrift: Int = 0
        return stride(from: ticks.startIndex, to: ticks.endIndex, by: size).map { start in
            let group: ArraySlice<Contour.Tick> = ticks[start...].prefix(size)
            let pitch: Float = group.steadyPitch
            let weight: Float = group.reduce(0) { $0 + $1.weight } / Float(size)
            let hasOnset: Bool = group.contains(where: \.isOnset)
            let isRest: Bool = group.allSatisfy(\.isRest)
            sinceDrift += size
            if sinceDrift >= ticksPerDrift { sinceDrift = 0 }
            return Row(
                pitch: Int16(((pitch - mean).clamped(to: -40...40) * Aligner.stepsPerSemitone).nearestInteger),
                weight: Int16(max(1, (weight * Aligner.fullWeight).nearestInteger)),
                onset_cost: AlignmentCosts.units(hasOnset ? costs.missedOnset : 0),
                warp_cost: AlignmentCosts.units(isRest ? costs.warpInRest : costs.warp),
                may_drift: sinceDrift == 0)
        }
    }
}
