/// Judges an alignment note by note. Its cost is by the moment, in which a line's short notes count for little and
/// can be passed over in a breath, so a busy line fits many segments that it does not sound like.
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
        var sum: Float =
            tuned.noteFaults.unsungPenalty * Float(notes.count { $0.weight < tuned.noteFaults.leastWeight })
        for (last, note) in zip(notes, notes.dropFirst()) {
            let written: Float = note.written - last.written
            let sung: Float = note.sung - last.sung
            if abs(written) >= tuned.noteFaults.leastStep {
                if (written > 0 ? sung : -sung) < tuned.noteFaults.leastFollowing {
                    sum += tuned.noteFaults.wrongWayPenalty
                }
            } else {
                if abs(sung) > tuned.noteFaults.leastStep { sum += tuned.noteFaults.wrongWayPenalty }
                if !note.isAttacked { sum += tuned.noteFaults.slurredPenalty }
            }
        }
        return sum / Float(notes.count)
    }
}
