import WhistleMelody

/// The notes of one ringtone.
struct Ringtone {
    /// A note or a pause, such as `8f#.5`.
    private struct Tone {
        let pitch: Int?
        /// In whole notes.
        let length: Double
    }

    /// `h` is the German name of B.
    private static let semitones: [Unicode.Scalar: Int] = [
        "c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11, "h": 11,
    ]
    /// The format's shortest note is a 32nd, and real files go one further. A larger number is two run together.
    private static let finestDivision: Int = 64

    let name: ArraySlice<UInt8>
    private(set) var unread: UnreadNotes = UnreadNotes()
    private let defaults: RingtoneDefaults
    private var notes: [WrittenNote] = []
    private var position: Double = 0

    /// Reads the first line, and those after it that hold nothing but notes, as when a mail has wrapped them.
    init(name: ArraySlice<UInt8>, defaults: RingtoneDefaults, from scanner: inout TextScanner) {
        self.name = name
        self.defaults = defaults
        scanner.take { $0.isBlank && !$0.isLineEnd }
        var text: [UInt8] = Array(scanner.take { !$0.isLineEnd && $0.scalar != ":" })
        while scanner.peek().isLineEnd {
            var ahead: TextScanner = scanner
            _ = ahead.takeLine()
            let line: ArraySlice<UInt8> = ahead.take { !$0.isLineEnd }
            let isPastEnd: Bool = line.trimmed.isEmpty && !text.isEmpty
            guard !isPastEnd, line.allSatisfy(Self.belongsToNotes) else { break }
            if !line.trimmed.isEmpty { text += [0x20] + line }
            scanner = ahead
        }
        var items: TextScanner = TextScanner(text[...])
        while !items.isAtEnd && notes.count <= NotationLimit.notes.maximum {
            read(items.take { $0.scalar != "," }.trimmed)
            items.advance()
        }
    }

    var isUnmistakable: Bool { notes.count >= 4 && unread.count == 0 }

    func score(title: String) throws(NotationError) -> Score {
        guard notes.count <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        let line: [Note] = TempoMap(secondsPerUnit: defaults.secondsPerWhole).timed(notes)
        guard notes.count > unread.count, let score = try Score(title: title, candidates: [line]) else {
            throw .noNotes
        }
        return score
    }

    private static func belongsToNotes(_ byte: UInt8) -> Bool {
        byte.isBlank || byte.isDigit || "abcdefghpABCDEFGHP#_.,".utf8.contains(byte)
    }

    /// Reads what stands between two commas. A blank may lie inside a note, or stand for a comma.
    private mutating func read(_ item: ArraySlice<UInt8>) {
        if let tone = tone(item) { return play(tone) }
        var words: TextScanner = TextScanner(item)
        while !words.isAtEnd && notes.count <= NotationLimit.notes.maximum {
            let word: ArraySlice<UInt8> = words.take { !$0.isBlank }
            if let tone = tone(word) { play(tone) } else { unread.add(word) }
            words.skipBlanks()
        }
    }

    private mutating func play(_ tone: Tone) {
        if let pitch = tone.pitch {
            notes.append(WrittenNote(pitch: pitch, start: position, end: position + tone.length))
        }
        position += tone.length
    }

    /// A length, a letter and an octave come in this order. The sharp and the dot may be anywhere among them.
    private func tone(_ text: ArraySlice<UInt8>) -> Tone? {
        guard text.count <= 16 else { return nil }
        let isSharp: Bool = text.contains { $0.scalar == "#" || $0.scalar == "_" }
        let isDotted: Bool = text.contains { $0.scalar == "." }
        var scanner: TextScanner = TextScanner(text.filter { !$0.isBlank && !"#_.".utf8.contains($0) })
        let division: Int = scanner.takeNumber() ?? defaults.division
        guard scanner.peek().isLetter, (1...Self.finestDivision).contains(division) else { return nil }
        let letter: Unicode.Scalar = (scanner.peek() | 0x20).scalar
        scanner.advance()
        let octave: Int = scanner.takeNumber() ?? defaults.octave
        let pitch: Int? = Self.semitones[letter].map { 12 * (octave + 1) + $0 + (isSharp ? 1 : 0) }
        guard scanner.isAtEnd, pitch.map({ $0 <= 127 }) ?? (letter == "p") else { return nil }
        return Tone(pitch: pitch, length: (isDotted ? 1.5 : 1) / Double(division))
    }
}
