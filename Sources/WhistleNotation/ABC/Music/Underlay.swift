import WhistleSystem

/// Sets the syllables of `w:` lines under the notes of one voice.
struct Underlay {
    private enum Sign {
        case syllable(String)
        /// `_`, `*` or a second hyphen: a note without a syllable of its own.
        case skip
        case nextBar
    }

    /// The steps at which bars begin.
    var bars: [Int] = []
    /// The line of the tune that the voice was last in, and its first step.
    private var line: (number: Int, step: Int) = (0, 0)
    /// The steps of the notes that the latest words are under, and how many verses they have.
    private var notes: [Int] = []
    private var verseCount: Int = 0
    /// How long the music was then.
    private var end: Int = 0

    mutating func enter(line number: Int, at step: Int) {
        if line.number != number { line = (number, step) }
    }

    /// The words go under the latest line of music, or if they are too many, under all the music that has none.
    /// Those with no music since the last are another verse.
    mutating func add(_ field: ArraySlice<UInt8>, to music: inout WrittenMusic) {
        let signs: [Sign] = Self.signs(in: TextEscapes.resolved(in: field.string))
        if music.steps.count > end {
            let bare: [Int] = (end..<music.steps.count).filter { music.noteCount(in: $0..<$0 + 1) == 1 }
            let latest: [Int] = bare.filter { $0 >= line.step }
            let wanted: Int = signs.count { if case .syllable = $0 { true } else { false } }
            notes = wanted > latest.count ? bare : latest
            verseCount = 0
            end = music.steps.count
        }
        guard !notes.isEmpty, verseCount < Syllable.mostVerses else { return }
        verseCount += 1
        for (step, text) in zip(notes, texts(of: signs)) { music.syllables[step, default: []].append(text) }
    }

    /// One for each note. The last takes the syllables that are left over.
    private func texts(of signs: [Sign]) -> [String] {
        var texts = [String](repeating: "", count: notes.count)
        var next: Int = 0
        for sign in signs {
            switch sign {
            case .syllable(let text):
                let note: Int = min(next, notes.count - 1)
                if texts[note].utf8.count + text.utf8.count <= Syllable.longest { texts[note] += text }
                next += 1
            case .skip:
                next += 1
            case .nextBar:
                guard (1..<notes.count).contains(next) else { break }
                let bar: Int = bars.dropFirst(bars.partitioningIndex { $0 > notes[next - 1] }).first ?? .max
                next = notes.partitioningIndex { $0 >= bar }
            }
        }
        texts[notes.count - 1] += "\n"
        return texts
    }

    private static func signs(in field: String) -> [Sign] {
        var signs: [Sign] = []
        var text: String = ""
        var rest: Substring = (field + " ")[...]
        while let character = rest.popFirst() {
            switch character {
            case "\\": if rest.first == "-" { text.append(rest.removeFirst()) }
            case "~": text += " "
            case "-":
                signs.append(text.isEmpty ? .skip : .syllable(text))
                text = ""
            case " ", "\t", "_", "*", "|":
                // In `A_-men`, the word goes on after the held note.
                let goesOn: Bool = !text.isEmpty && rest.drop { $0 == "_" }.first == "-"
                if !text.isEmpty { signs.append(.syllable(goesOn ? text : text.endingWord)) }
                if !character.isWhitespace { signs.append(character == "|" ? .nextBar : .skip) }
                text = ""
            default: text.append(character)
            }
        }
        return signs
    }
}
