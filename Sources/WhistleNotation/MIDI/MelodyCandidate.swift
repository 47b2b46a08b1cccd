import WhistleMelody

/// One part of an arrangement, with the evidence that it carries the tune.
struct MelodyCandidate {
    let line: [Note]
    private let role: PartRole
    /// The share of the part's notes that are in `line`: 1 for a single voice, a third for triads.
    private let singleness: Double
    /// The share of the file's sung syllables that fall on the part's notes.
    private let sungShare: Double

    /// Nil when no note of `part` sounds.
    init?(_ part: MIDITrack.Part, role: PartRole, tempo: TempoMap, lyricTicks: Set<Double>, beat: Double) {
        let notes: [Note] = tempo.timed(Self.released(part.notes, beat: beat))
        line = TopLine.of(notes)
        guard !line.isEmpty else { return nil }
        self.role = role
        singleness = Double(line.count) / Double(notes.count)
        let sung: Set<Double> = Set(part.notes.lazy.map(\.start).filter(lyricTicks.contains))
        sungShare = Double(sung.count) / Double(max(lyricTicks.count, part.notes.count))
    }

    /// Higher for a likelier melody in a piece of `duration` seconds.
    ///
    /// Each trait of the notes runs from 0 to 1. Presence counts twice, so that a short solo does not win. A name or
    /// lyrics outweigh any one trait, and height only decides between equals, such as the voices of a hymn.
    func merit(inPieceOf duration: Double) -> Double {
        let count: Double = Double(line.count)
        let pitch: Double = Double(line.reduce(0) { $0 + $1.pitch }) / count
        let presence: Double = (line.reduce(0) { $0 + min($1.duration + 0.25, 1.5) } / duration / 0.6).clamped
        let register: Double = ((pitch - 43) / 17).clamped - ((pitch - 84) / 12).clamped
        let stepwise: Double = (Double(line.intervals.count { (1...2).contains(abs($0)) }) / count / 0.4).clamped
        let variety: Double = Double(Set(line.map(\.pitch)).count - 1) / 4
        let traits: Double = 2 * presence + 1.5 * register + singleness + stepwise + variety.clamped
        let name: Double = role == .melody ? 3 : role == .accompaniment ? -2 : 0
        return traits + name + 3 * sungShare + min(pitch, 84) / 24
    }

    /// A note that is never released lasts until the next one starts, and the last for a beat.
    private static func released(_ notes: [WrittenNote], beat: Double) -> [WrittenNote] {
        var notes: [WrittenNote] = notes
        var nextStart: Double?
        for index in notes.indices.reversed() {
            if index + 1 < notes.count && notes[index + 1].start > notes[index].start {
                nextStart = notes[index + 1].start
            }
            if notes[index].end == .infinity { notes[index].end = nextStart ?? notes[index].start + beat }
        }
        return notes
    }
}

extension Double {
    /// The nearest value from 0 to 1.
    fileprivate var clamped: Double { Swift.min(Swift.max(self, 0), 1) }
}
