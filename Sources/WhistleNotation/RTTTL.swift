import WhistleModel

/// Reads ringtones in Nokia's Ring Tone Text Transfer Language: `name:d=4,o=5,b=100:8c6,e.,p`.
struct RTTTLReader: TuneReader {
    private let fileName: String
    private var scanner: TextScanner
    /// Read ahead, because a title depends on whether the file has other tunes.
    private var upcoming: Ringtone?
    private var count: Int = 0

    init?(_ file: TuneFile) {
        fileName = file.name
        scanner = TextScanner(file.text.utf8)
        upcoming = takeRingtone()
        if upcoming == nil { return nil }
    }

    mutating func next() -> [Finding] {
        guard let ringtone = upcoming.take() else { return [] }
        count += 1
        guard count <= NotationLimit.tunes.maximum else {
            return [.problem(TuneProblem(.overLimit(.tunes), number: count, title: nil, isLast: true))]
        }
        upcoming = takeRingtone()
        let name: String = ringtone.name.prefix(200).string.singleSpaced
        do {
            return [.tune(try ringtone.score(title: title(of: name)))] + ringtone.unread.warning
        } catch {
            return [.problem(TuneProblem(error, number: count, title: name.isEmpty ? nil : name))]
        }
    }

    /// The name inside is cut to ten letters, so it serves only to tell the tunes of one file apart.
    private func title(of name: String) -> String {
        guard !TuneTitle.isPlaceholder(name) else { return fileName }
        if TuneTitle.isCode(fileName) || TuneTitle.isPlaceholder(fileName) { return name }
        return count == 1 && upcoming == nil ? fileName : "\(fileName.prefix(200)) - \(name)"
    }

    /// Finds the next defaults between colons. What stands before them is the name, and what follows the notes.
    private mutating func takeRingtone() -> Ringtone? {
        var name: ArraySlice<UInt8> = []
        while let section = scanner.take(through: ":")?.trimmed {
            let lastLine: ArraySlice<UInt8> = section[(section.lastIndex(where: \.isLineEnd) ?? section.startIndex)...]
            guard let defaults = RingtoneDefaults(section) ?? RingtoneDefaults(lastLine.trimmed) else {
                name = lastLine
                continue
            }
            var ahead: TextScanner = scanner
            let ringtone = Ringtone(name: name, defaults: defaults, from: &ahead)
            // The defaults may be left out, but two colons in a row are in much other text.
            guard !lastLine.isEmpty || ringtone.isUnmistakable else { continue }
            scanner = ahead
            return ringtone
        }
        return nil
    }
}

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
    private var defaults: RingtoneDefaults
    private var tempoChanges: [TempoMap.Change] = []
    private var notes: [WrittenNote] = []
    private var position: Double = 0

    /// Reads the first line, and those after it that hold nothing but notes, as when a mail has wrapped them.
    init(name: ArraySlice<UInt8>, defaults: RingtoneDefaults, from scanner: inout TextScanner) {
        self.name = name
        self.defaults = defaults
        tempoChanges = [TempoMap.Change(position: 0, secondsPerUnit: defaults.secondsPerWhole)]
        scanner.take { $0.isBlank && !$0.isLineEnd }
        var text: [UInt8] = Array(scanner.take { !$0.isLineEnd && $0.scalar != ":" })
        while scanner.peek().isLineEnd {
            var ahead: TextScanner = scanner
            _ = ahead.takeLine()
            let line: ArraySlice<UInt8> = ahead.take { !$0.isLineEnd }
            let isPastEnd: Bool = line.trimmed.isEmpty && !text.isEmpty
            guard !isPastEnd, line.split(separator: UInt8(ascii: ",")).allSatisfy(Self.belongsToNotes) else { break }
            if !line.trimmed.isEmpty { text += [0x20] + line }
            scanner = ahead
        }
        var items = TextScanner(text[...])
        while !items.isAtEnd && notes.count <= NotationLimit.notes.maximum {
            read(items.take { $0.scalar != "," }.trimmed)
            items.advance()
        }
    }

    var isUnmistakable: Bool { notes.count >= 4 && unread.count == 0 }

    func score(title: String) throws(NotationError) -> Score {
        guard notes.count <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        let line: [Note] = TempoMap(secondsPerUnit: tempoChanges[0].secondsPerUnit, changes: tempoChanges).timed(notes)
        guard notes.count > unread.count, let score = try Score(title: title, candidates: [line]) else {
            throw .noNotes
        }
        return score
    }

    private static func belongsToNotes(_ item: ArraySlice<UInt8>) -> Bool {
        item.allSatisfy { $0.isBlank || $0.isDigit || "abcdefghpABCDEFGHP#_.".utf8.contains($0) }
            || RingtoneDefaults(item) != nil
    }

    /// Reads what stands between two commas. A blank may lie inside a note, or stand for a comma.
    private mutating func read(_ item: ArraySlice<UInt8>) {
        if let tone = tone(item) { return play(tone) }
        if item.contains(UInt8(ascii: "=")), defaults.read(item) {
            // Of several at one place the last holds, so their number is bounded by that of the tones.
            if tempoChanges.count > 1, tempoChanges.last?.position == position { tempoChanges.removeLast() }
            return tempoChanges.append(TempoMap.Change(position: position, secondsPerUnit: defaults.secondsPerWhole))
        }
        var words = TextScanner(item)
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
        var scanner = TextScanner(text.filter { !$0.isBlank && !"#_.".utf8.contains($0) })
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

/// The middle section of a ringtone, such as `d=4,o=5,b=100`. What it leaves out is as the format says.
struct RingtoneDefaults {
    /// The fraction of a whole note that a note without a length lasts.
    private(set) var division: Int = 4
    private(set) var octave: Int = 6
    private var beatsPerMinute: Int = 63

    var secondsPerWhole: Double { 4 * 60 / Double(beatsPerMinute) }

    /// Nil when `section` is something else.
    init?(_ section: ArraySlice<UInt8>) {
        guard section.count <= 100 else { return nil }
        let settings: [ArraySlice<UInt8>] = section.filter { !$0.isBlank }.split { $0.scalar == "," }
        var count: Int = 0
        var hasEqualsSign: Bool = false
        for setting in settings {
            let isAssignment: Bool = setting.dropFirst().first?.scalar == "="
            let isBare: Bool = setting.count > 1 && setting.dropFirst().allSatisfy(\.isDigit)
            guard isAssignment || isBare else { return nil }
            if read(setting) { count += 1 }
            hasEqualsSign = hasEqualsSign || isAssignment
        }
        // One alone and without its sign, such as `B52`, is a name.
        guard count > (hasEqualsSign ? 0 : 1) || section.isEmpty else { return nil }
    }

    /// Takes `o=5` or `o5`, and returns false for anything else. The first may stand among the notes too.
    mutating func read(_ setting: ArraySlice<UInt8>) -> Bool {
        var scanner = TextScanner(setting.filter { !$0.isBlank })
        let key: Unicode.Scalar = (scanner.peek() | 0x20).scalar
        scanner.advance()
        _ = scanner.take("=")
        guard let value = scanner.takeNumber(), value > 0 else { return false }
        switch key {
        case "d": division = value
        case "o": octave = value
        case "b": beatsPerMinute = value
        default: return false
        }
        return true
    }
}
