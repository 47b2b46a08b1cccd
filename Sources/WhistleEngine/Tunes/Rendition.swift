import WhistleSignal

/// How a segment renders a line, note by note.
///
/// An alignment's cost is by the moment, in which a line's short notes count for little and can be passed over in a
/// breath, so a busy line fits many segments that it does not sound like.
struct Rendition {
    /// A note of the line, and what was sung on it. Pitches are in semitones.
    private struct SungNote {
        let firstRow: Int
        let firstColumn: Int
        var weight: Float = 0
        var writtenSum: Float = 0
        var sungSum: Float = 0

        var written: Float { writtenSum / weight }
        var sung: Float { sungSum / weight }

        mutating func add(_ row: Segment.Row, on step: Alignment.Step) {
            let share = Float(row.weight) / Aligner.fullWeight
            weight += share
            writtenSum += share * Float(step.pitch) / Aligner.stepsPerSemitone
            sungSum += share * Float(row.pitch) / Aligner.stepsPerSemitone
        }
    }

    private let alignment: Alignment
    private let segment: Segment
    private var notes: [SungNote] = []

    init(_ alignment: Alignment, of segment: Segment) {
        self.alignment = alignment
        self.segment = segment
        let columns: [LineWindow.Column] = alignment.window.columns
        var note = SungNote(firstRow: alignment.rows.lowerBound, firstColumn: Int(alignment.path[0].column))
        var reached: Int = note.firstColumn
        notes.reserveCapacity(alignment.path.count)
        for (index, step) in zip(alignment.rows, alignment.path) {
            let column = Int(step.column)
            if (reached + 1..<column + 1).contains(where: { columns[$0].attack_charge == 0 }) {
                notes.append(note)
                note = SungNote(firstRow: index, firstColumn: column)
            }
            note.add(segment.fineRows[index], on: step)
            reached = column
        }
        notes.append(note)
    }

    /// What the logarithm of the alignment's cost should rise by.
    var penalty: Float {
        let unsung: Int = notes.count { $0.weight < tuned.rendition.leastWeight }
        let slurred: Int = zip(notes, notes.dropFirst()).count {
            abs($1.written - $0.written) < tuned.rendition.leastStep && !isAttacked($1)
        }
        let sum: Float =
            tuned.rendition.unsungPenalty * Float(unsung) + tuned.rendition.wrongWayPenalty * Float(wrongWays)
            + tuned.rendition.slurredPenalty * Float(slurred)
        return sum / Float(notes.count)
    }

    /// What tells a tune from a chance fit of the same cost, for the fusion to weigh.
    var measures: [String: Float] {
        let misses: [Miss] = misses
        let quarter: Int = max(1, misses.count / 4)
        let worst: Float? = stride(from: 0, through: misses.count - quarter, by: 4)
            .map { Self.mean(of: misses[$0..<$0 + quarter], upTo: tuned.fineCosts.wrongPitch) }.max()
        return [
            "notes": Float.log(Float(notes.count) / tuned.fineStage.usualNoteCount),
            "wrongWay": Float(wrongWays) / alignment.noteCount,
            "rhythm": rhythmError,
            "strayBreaths": strayBreaths,
            "unattacked": Float(notes.count { !isAttacked($0) }) / Float(notes.count),
            "strayAttacks": strayAttacks,
            "movementInRests": movementInRests(by: misses),
            "miss": Float.log(tuned.rendition.leastMiss + 2 * Self.mean(of: misses[...], upTo: 1)),
            "worstQuarter": Float.log(tuned.rendition.leastMiss + (worst ?? 0)),
        ]
    }

    /// The mean semitones by which the line is away from the last sung pitch during rests. A rest keeps that pitch, so
    /// a chance fit earns something by staying on it, while the true tune goes on without the singer.
    private func movementInRests(by misses: [Miss]) -> Float {
        let resting: [Miss] = zip(alignment.rows, misses).filter { segment.rests[$0.0] }.map { ($0.1.semitones, 1) }
        return Self.mean(of: resting[...], upTo: tuned.fineCosts.wrongPitch)
    }

    private typealias Miss = (semitones: Float, weight: Float)

    /// How far each row is from the line, in the nearer of two octaves.
    private var misses: [Miss] {
        zip(segment.fineRows[alignment.rows], alignment.path).map { row, step in
            let error: Int16 = abs(abs(step.error) - (abs(step.error) > Aligner.octaveJump ? Aligner.octave : 0))
            return (Float(error) / Aligner.stepsPerSemitone, Float(row.weight) / Aligner.fullWeight)
        }
    }

    /// It leans toward nothing when the rows are few.
    private static func mean(of misses: ArraySlice<Miss>, upTo most: Float) -> Float {
        misses.reduce(0) { $0 + min(most, $1.semitones) * $1.weight } / misses.reduce(2) { $0 + $1.weight }
    }

    private func isAttacked(_ note: SungNote) -> Bool {
        segment.fineRows[max(0, note.firstRow - 1)...].prefix(3).contains { $0.onset_cost > 0 }
    }

    /// The share of the singer's attacks at which the line starts no note.
    private var strayAttacks: Float {
        let attacks: [Int] = alignment.rows.dropFirst().filter { segment.fineRows[$0].onset_cost > 0 }
        let stray: Int = attacks.count { row in !notes.contains { abs($0.firstRow - row) <= 1 } }
        return Float(stray) / Float(attacks.count + 2)
    }

    /// The notes to which the line steps and the singer does not follow, or to which only the singer steps.
    private var wrongWays: Int {
        zip(notes, notes.dropFirst()).count { last, note in
            let written: Float = note.written - last.written
            let sung: Float = note.sung - last.sung
            guard abs(written) >= tuned.rendition.leastStep else { return abs(sung) > tuned.rendition.leastStep }
            return (written > 0 ? sung : -sung) < tuned.rendition.leastFollowing
        }
    }

    /// The mean logarithm of the factor by which a note was sung too long or short. The first may be cut, and is left out.
    private var rhythmError: Float {
        zip(notes.dropFirst(), notes.dropFirst(2)).reduce(0) { sum, pair in
            let factor =
                Float(pair.1.firstRow - pair.0.firstRow + 1) / Float(pair.1.firstColumn - pair.0.firstColumn + 1)
            return sum + min(tuned.rendition.largestStretch, abs(Float.log(factor)))
        } / Float(notes.count)
    }

    /// The share of the singer's breaths after which the line starts no phrase.
    private var strayBreaths: Float {
        let resumed: [Int] = zip(alignment.rows, alignment.path).dropFirst(tuned.rendition.breathRows).compactMap {
            let hasRested: Bool = !segment.rests[$0 - tuned.rendition.breathRows..<$0].contains(false)
            return hasRested && !segment.rests[$0] ? Int($1.column) : nil
        }
        let stray: Int = resumed.count { column in
            !alignment.window.phraseStarts.contains { abs($0 - column) <= tuned.rendition.phraseSlack }
        }
        return Float(stray) / Float(resumed.count + 1)
    }
}
