import WhistleModel
import WhistleSystem

/// The music of a MusicXML score, gathered a measure at a time.
struct Sheet {
    /// In whole notes. A gap this small is left by rounding, and must not break a tie.
    private static let slack: Double = 1e-6

    private var partIDs: [Substring] = []
    private var parts: [SheetPart] = []
    private var measures: [MeasureForm] = []
    private var size: WrittenSize = WrittenSize()

    /// Reads a `score-part`.
    mutating func name(_ element: XMLTree) throws(NotationError) {
        let part: Int = try index(ofPart: element.attributes["id"] ?? "")
        parts[part].role = PartRole(name: String(element["part-name"]?.text.prefix(200) ?? ""))
    }

    mutating func read(_ measure: XMLTree, ofPart id: String) throws(NotationError) {
        let part: Int = try index(ofPart: id)
        let number: Int = parts[part].measureCount
        let before = WrittenSize(notes: parts[part].noteCount, signs: measures.count)
        if number == measures.count { measures.append(MeasureForm()) }
        measures[number].read(measure)
        measures[number].length = max(measures[number].length, try parts[part].read(measure))
        try size.grow(from: before, to: WrittenSize(notes: parts[part].noteCount, signs: measures.count))
        guard parts.reduce(0, { $0 + $1.staves.count }) <= NotationLimit.voices.maximum else {
            throw .overLimit(.voices)
        }
    }

    /// A line for each staff, from the top down, but those with lyrics first and those named as accompaniment last.
    func timed(allowance: inout UnfoldingAllowance) throws(NotationError) -> (notes: [[Note]], words: [Lyrics.Line]) {
        var voices: [WrittenMusic] = [conductor()]
        var ranks: [Int] = [0]
        var size = WrittenSize()
        let mostSyllables: Int = parts.flatMap(\.staves.values).map { $0.count(where: \.hasLyric) }.max() ?? 0
        for part in parts where part.role != .drums {
            for (_, notes) in part.staves.sorted(by: { $0.key < $1.key }) {
                let isSung: Bool = 2 * notes.count(where: \.hasLyric) > mostSyllables
                ranks.append(isSung ? 0 : part.role == .melody ? 1 : part.role == .unknown ? 2 : 3)
                voices.append(music(of: notes))
                try size.grow(to: voices[voices.count - 1].size)
            }
        }
        return try Performance(of: voices, parts: [], allowance: &allowance)
            .timed(voices.indices.sorted { ranks[$0] < ranks[$1] }, opening: nil, isDance: false)
    }

    private mutating func index(ofPart id: String) throws(NotationError) -> Int {
        let id: Substring = id.prefix(100)
        if let index = partIDs.firstIndex(of: id) { return index }
        guard parts.count < NotationLimit.voices.maximum else { throw .overLimit(.voices) }
        partIDs.append(id)
        parts.append(SheetPart())
        return parts.count - 1
    }

    /// A silent voice with the changes of tempo.
    private func conductor() -> WrittenMusic {
        var music = WrittenMusic()
        for measure in measures {
            measure.write(to: &music) { music in
                if let tempo = measure.tempo { music.append(.tempo(tempo), length: 0) }
                music.append(.rest, length: measure.length)
            }
        }
        return music
    }

    private func music(of notes: [SheetPart.SheetNote]) -> WrittenMusic {
        var music = WrittenMusic()
        var rest: ArraySlice<SheetPart.SheetNote> = notes[...]
        for (number, measure) in measures.enumerated() {
            measure.write(to: &music) { music in
                var position: Double = 0
                let verseCount: Int = rest.prefix { $0.measure == number }.map(\.verses.count).max() ?? 0
                while rest.first?.measure == number, let note = rest.popFirst() {
                    guard note.start > position - Self.slack else { continue }
                    if note.start > position + Self.slack { music.append(.rest, length: note.start - position) }
                    // The top note of a chord may be written longer than the chord lasts.
                    let next: Double? = rest.first.flatMap {
                        $0.measure == number && $0.start > note.start ? $0.start : nil
                    }
                    position = min(note.start + note.length, next ?? measure.length)
                    if note.hasLyric {
                        // A verse that holds its syllable over this note must not borrow another's.
                        let held = [String](repeating: "", count: verseCount - note.verses.count)
                        music.syllables[music.steps.count] = note.verses + held
                    }
                    music.append(.note(pitch: note.pitch, isTied: note.isTied), length: max(position - note.start, 0))
                }
                if measure.length > position + Self.slack { music.append(.rest, length: measure.length - position) }
            }
        }
        return music
    }
}
