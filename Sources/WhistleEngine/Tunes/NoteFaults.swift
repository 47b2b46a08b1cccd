/// Judges an alignment note by note. Its cost is by the moment, in which a line's short notes count for little and
/// can be passed over in a breath, so a busy line fits many segments that it does not sound like.
///
/// The weights are those that ranked real hums best; docs/matching.md says how they were chosen.
struct NoteFaults {
    /// A note of the line, and what was sung on it. Pitches are in semitones.
    private struct SungNote {
        var isAttacked: Bool
        var weight: Float = 0
        private var writtenSum: Float = 0
        private var sungSum: Float = 0

        var written: Float { writtenSum / weight }
        var sung: Float { sungSum / weight }

        init(isAttacked: Bool) {
            self.isAttacked = isAttacked
        }

        mutating func add(_ row: Segment.Row, on step: Alignment.Step) {
            let share = Float(row.weight) / Aligner.fullWeight
            weight += share
            writtenSum += share * Float(step.pitch) / Aligner.stepsPerSemitone
            sungSum += share * Float(row.pitch) / Aligner.stepsPerSemitone
        }
    }

    /// A note with less weight than this fell in a rest or a glide.
    private static let leastWeight: Float = 0.45
    /// Semitones by which a line moves to another note, and by which a singer at least follows it.
    private static let leastStep: Float = 0.9
    private static let leastFollowing: Float = 0.35
    /// What the logarithm of the cost rises by if every note is unsung, goes the wrong way, or is a repeat that was
    /// sung as one long note.
    private static let unsungPenalty: Float = 0.3
    private static let wrongWayPenalty: Float = 0.4
    private static let slurredPenalty: Float = 0.15

    private var notes: [SungNote] = []

    init(of alignment: Alignment, rows: [Segment.Row], window: LineWindow) {
        var reached: Int = -1
        for (index, step) in zip(alignment.rows, alignment.path) {
            let column = Int(step.column)
            if notes.isEmpty || window.columns[reached + 1..<column + 1].contains(where: { $0.attack_charge == 0 }) {
                notes.append(SungNote(isAttacked: rows[max(0, index - 1)...].prefix(3).contains { $0.onset_cost > 0 }))
            }
            notes[notes.count - 1].add(rows[index], on: step)
            reached = column
        }
    }

    /// What the logarithm of the alignment's cost should rise by.
    var penalty: Float {
        var sum: Float = Self.unsungPenalty * Float(notes.count { $0.weight < Self.leastWeight })
        for (last, note) in zip(notes, notes.dropFirst()) {
            let written: Float = note.written - last.written
            let sung: Float = note.sung - last.sung
            if abs(written) >= Self.leastStep {
                if (written > 0 ? sung : -sung) < Self.leastFollowing { sum += Self.wrongWayPenalty }
            } else {
                if abs(sung) > Self.leastStep { sum += Self.wrongWayPenalty }
                if !note.isAttacked { sum += Self.slurredPenalty }
            }
        }
        return sum / Float(notes.count)
    }
}
