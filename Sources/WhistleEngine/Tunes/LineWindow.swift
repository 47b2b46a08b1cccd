import CEngine
import WhistleSignal

/// A part of a line, sampled at even steps to be aligned with a segment.
struct LineWindow: Sendable {
    typealias Column = whistle_align_column

    private(set) var columns: [Column] = []
    /// Whether the first column is the line's first moment, and the last column its last.
    let holdsStart: Bool
    private(set) var holdsEnd: Bool = true
    /// The columns at which a phrase begins.
    private(set) var phraseStarts: [Int] = []
    /// Whether the line may turn to another tune after any phrase, as a memo does.
    let mayBreakOff: Bool
    private let firstTick: Int
    private let ticksPerColumn: Float

    /// Samples as much of `ticks` as the line has.
    init(of source: Source, ticks: Range<Int>, ticksPerColumn: Float, costs: AlignmentCosts) {
        let line: Line = source.line
        mayBreakOff = source.kind == .whistle
        let attackCharge: Int16 = source.kind == .whistle ? 1 : costs.writtenOnsetFactor
        self.firstTick = max(0, ticks.lowerBound)
        self.ticksPerColumn = ticksPerColumn
        holdsStart = firstTick == 0
        let count = Int(Float(max(0, ticks.upperBound - firstTick)) / ticksPerColumn)
        let phrase: Int16 = AlignmentCosts.units(costs.phraseStart)
        let note: Int16 = AlignmentCosts.units(costs.noteStart)
        let other: Int16 = AlignmentCosts.units(costs.otherStart)
        let scale = Int16(Aligner.stepsPerSemitone / Line.stepsPerSemitone)
        columns.reserveCapacity(count)
        var tick: Int = 0
        var startCost: Int16? = nil
        for (index, run) in line.runs.enumerated() {
            if run.onset != .nothing, tick >= firstTick {
                startCost = min(startCost ?? other, tick == 0 ? 0 : run.onset == .phrase ? phrase : note)
                if run.onset == .phrase { phraseStarts.append(columns.count) }
            }
            tick += run.ticks
            guard tick > firstTick else { continue }
            // A column takes the pitch at its middle.
            let reached: Int = min(count, Int(Float(tick - firstTick) / ticksPerColumn + 0.5))
            let pitch: Int16 = (Int16(run.pitch) - 128) * scale
            while columns.count < reached {
                columns.append(
                    Column(
                        pitch: pitch, written_pitch: pitch, attack_charge: startCost == nil ? attackCharge : 0,
                        start_cost: startCost ?? other))
                startCost = nil
            }
            if reached == count {
                holdsEnd = index + 1 == line.runs.count
                break
            }
        }
    }

    /// Widens or narrows every interval.
    mutating func scaleIntervals(by scale: Float, around centre: Float) {
        for index in columns.indices {
            columns[index].pitch = Int16((centre + (Float(columns[index].pitch) - centre) * scale).nearestInteger)
        }
    }

    /// The tick of the line at which a column starts.
    func tick(atColumn column: Int) -> Int {
        firstTick + (Float(column) * ticksPerColumn).nearestInteger
    }

    /// The column in which a tick of the line falls, which may lie outside the window.
    func column(atTick tick: Int) -> Int {
        (Float(tick - firstTick) / ticksPerColumn).nearestInteger
    }
}
