import WhistleModel
import WhistleSystem

/// A note placed in a file's own unit of time: ticks in MIDI, beats in UltraStar, else whole notes.
struct WrittenNote {
    var pitch: Int
    var start: Double
    var end: Double
}

/// Turns a file's own unit of time into seconds.
struct TempoMap {
    struct Change {
        var position: Double
        var secondsPerUnit: Double
    }

    private var changes: [Change]
    /// When each of `changes` happens.
    private var times: [Double] = [0]

    /// `changes` may come in any order. Of several at one position, the last holds.
    init(secondsPerUnit: Double, changes: [Change] = []) {
        var previous = Change(position: 0, secondsPerUnit: secondsPerUnit)
        var time: Double = 0
        self.changes = [previous]
        for change in changes.sorted(by: { $0.position < $1.position })
        where change.secondsPerUnit != previous.secondsPerUnit {
            time += (change.position - previous.position) * previous.secondsPerUnit
            self.changes.append(change)
            times.append(time)
            previous = change
        }
    }

    func seconds(at position: Double) -> Double {
        let index: Int = max(changes.partitioningIndex { $0.position > position } - 1, 0)
        return times[index] + (position - changes[index].position) * changes[index].secondsPerUnit
    }

    /// The notes in seconds, without those that take no time.
    func timed(_ notes: [WrittenNote]) -> [Note] {
        notes.map { Note(pitch: $0.pitch, from: seconds(at: $0.start), to: seconds(at: $0.end)) }
            .filter { $0.end > $0.start }
    }
}

extension Note {
    /// A note that rounding never carries past `end`, so that another may start there.
    init(pitch: Int, from start: Double, to end: Double) {
        let duration: Double = end - start
        self.init(pitch: pitch, start: start, duration: start + duration > end ? duration.nextDown : duration)
    }
}
