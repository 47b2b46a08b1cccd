import WhistleMelody

/// The line that a listener follows in a part that may play several notes at once.
enum TopLine {
    /// Notes that start within these seconds are one chord. A pianist's hands are about this exact, and no
    /// melody moves so fast.
    private static let chordSpread: Double = 0.035
    /// A note is accompaniment when a higher one is held over more than this share of it. Legato playing overlaps
    /// by up to a half.
    private static let coveredShare: Double = 0.6
    /// Where the melody rests, the left hand shows through. It lies this many semitones or more under the melody's
    /// middle, further than songs reach.
    private static let accompanimentDepth: Int = 15

    /// One note at a time out of `notes`, which are in order of their start.
    static func of(_ notes: [Note]) -> [Note] {
        var line: [Note] = []
        for note in chordTops(of: notes) {
            if let held = line.last, held.end > note.start {
                if held.pitch > note.pitch && held.end - note.start > coveredShare * note.duration { continue }
                line[line.count - 1] = Note(pitch: held.pitch, from: held.start, to: note.start)
            }
            line.append(note)
        }
        // A part that hides under a quarter of its notes is one voice, however low it goes.
        guard 4 * line.count < 3 * notes.count else { return line }
        let middle: Int = line.map(\.pitch).sorted()[line.count / 2]
        return line.filter { $0.pitch > middle - accompanimentDepth }
    }

    private static func chordTops(of notes: [Note]) -> [Note] {
        var tops: [Note] = []
        var chordStart: Double = -.infinity
        for note in notes {
            if let top = tops.last,
                note.start == top.start || (note.start - chordStart < chordSpread && top.end > note.start)
            {
                if note.pitch > top.pitch { tops[tops.count - 1] = note }
            } else {
                chordStart = note.start
                tops.append(note)
            }
        }
        return tops
    }
}
