import WhistleModel
import WhistleSystem

/// Reads the `.txt` of a karaoke song for UltraStar: `#KEY:value` lines, and then a line for each syllable.
struct UltraStarReader: TuneReader {
    private var findings: [Finding]

    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? {
        var scanner = TextScanner(opening)
        return UltraStarHeader(from: &scanner)["ENCODING"].flatMap(Charset.init(declaredIn:))
    }

    init?(_ file: TuneFile) throws(NotationError) {
        var scanner = TextScanner(file.text.utf8)
        let header = UltraStarHeader(from: &scanner)
        guard header.isOfSong else { return nil }
        guard let beat = header["BPM"].flatMap(header.secondsPerBeat) else { throw .missingBPM }

        var song = UltraStarSong(header: header)
        while !scanner.isAtEnd && !song.hasEnded {
            try song.read(scanner.takeLine().withPlainSpaces.drop(while: \.isBlank))
        }
        let title: String = try header.title() ?? file.name
        let (notes, words) = song.timed(secondsPerBeat: beat)
        guard let score = try Score(title: title, candidates: notes, words: words) else {
            throw .onlySpoken
        }
        findings = [.tune(score)] + song.unread.warning
    }

    mutating func next() -> [Finding] {
        defer { findings = [] }
        return findings
    }
}

/// The `#KEY:value` lines at the top of an UltraStar song.
struct UltraStarHeader {
    private static let keys: Set<String> = ["TITLE", "ARTIST", "BPM", "GAP", "RELATIVE", "ENCODING", "VERSION"]

    private var values: [String: ArraySlice<UInt8>] = [:]
    private var isFollowedByNote: Bool = false

    /// Stops before the first line of another kind. Of a key that is given twice, the first value holds.
    init(from scanner: inout TextScanner) {
        scanner.skipBlanks()
        while scanner.take("#") {
            var line = TextScanner(scanner.takeLine())
            let key: String = line.take(through: ":")?.withPlainSpaces.trimmed.prefix(20).string.uppercased() ?? ""
            let value: ArraySlice<UInt8> = (key == "TITLE" || key == "ARTIST" ? line.rest : line.rest.withPlainSpaces)
                .trimmed
            if Self.keys.contains(key) && !value.isEmpty { values[key] = values[key] ?? value }
            scanner.skipBlanks()
        }
        isFollowedByNote = ":*FRGP-BE".utf8.contains(scanner.rest.prefix(100).withPlainSpaces.trimmed.first ?? 0)
    }

    subscript(key: String) -> ArraySlice<UInt8>? { values[key] }

    /// The files of other music games start alike, but go on otherwise.
    var isOfSong: Bool { isFollowedByNote && (values["BPM"] != nil || values["TITLE"] != nil) }
    /// Whether the beats of each line of lyrics count from its start.
    var isRelative: Bool { ["yes", "true"].contains(values["RELATIVE"]?.string.lowercased()) }
    /// Seconds until beat 0.
    var gap: Double { (values["GAP"].flatMap(Self.decimal) ?? 0) / 1000 }

    /// "Artist - Title", as the files of such songs are named.
    func title() throws(NotationError) -> String? {
        let title: String = try TuneTitle.checked(values["TITLE"] ?? [])
        guard !TuneTitle.isPlaceholder(title) else { return nil }
        let artist: String = try TuneTitle.checked(values["ARTIST"] ?? [])
        return TuneTitle.isPlaceholder(artist) ? title : try TuneTitle.checked(Array("\(artist) - \(title)".utf8)[...])
    }

    /// Until version 2 of the format, a tempo counts quarter notes and the beats of the notes are sixteenths.
    func secondsPerBeat(atTempo text: ArraySlice<UInt8>) -> Double? {
        guard let tempo = Self.decimal(text), tempo >= 0.001 else { return nil }
        var version = TextScanner(values["VERSION"] ?? [])
        return (version.takeNumber() ?? 0 >= 2 ? 60 : 15) / tempo
    }

    /// A number with a decimal point or a decimal comma.
    private static func decimal(_ text: ArraySlice<UInt8>) -> Double? {
        let digits: [UInt8] = text.prefix(40).map { $0.scalar == "," ? UInt8(ascii: ".") : $0 }
        return Double(digits[...].string).flatMap { abs($0) < 1e9 ? $0 : nil }
    }
}

/// The lines under an UltraStar header. A note is `: start length pitch syllable`, in beats and semitones.
struct UltraStarSong {
    private struct Singer {
        var notes: [WrittenNote] = []
        var syllables: [Syllable] = []
        /// In relative mode, the beat at which this line of lyrics starts.
        var origin: Int = 0
    }

    private static let middleC: Int = 60
    /// Nobody sings a whole song three octaves above middle C: such a file has MIDI's note numbers.
    private static let lowestMIDIPitch: Int = 36

    private(set) var hasEnded: Bool = false
    private(set) var unread: UnreadNotes = UnreadNotes()
    private let header: UltraStarHeader
    private let isRelative: Bool
    private var singers: [Singer] = Array(repeating: Singer(), count: 10)
    private var current: Int = 1
    private var tempoChanges: [TempoMap.Change] = []
    private var size: WrittenSize = WrittenSize()

    init(header: UltraStarHeader) {
        self.header = header
        isRelative = header.isRelative
    }

    mutating func read(_ line: ArraySlice<UInt8>) throws(NotationError) {
        var scanner = TextScanner(line.dropFirst())
        switch line.first?.scalar {
        case ":", "*":
            guard let start = scanner.takeSigned(), let length = scanner.takeSigned(), let pitch = scanner.takeSigned()
            else { return unread.add(line.trimmed) }
            try size.grow(to: WrittenSize(notes: 1))
            // A length cannot be negative, so its sign and that of the start are a slip.
            let beat = Double(singers[current].origin + (length < 0 ? abs(start) : start))
            singers[current].notes.append(WrittenNote(pitch: pitch, start: beat, end: beat + Double(abs(length))))
            sing(scanner.rest.dropFirst().string, at: beat)
        case "F", "R", "G":
            // Freestyle and rap are spoken, and their pitches mean nothing.
            guard let start = scanner.takeSigned(), scanner.takeSigned() != nil, scanner.takeSigned() != nil else {
                return
            }
            sing(scanner.rest.dropFirst().string, at: Double(singers[current].origin + start))
        case "-":
            sing("\n", at: 0)
            guard isRelative else { return }
            let end: Int? = scanner.takeSigned()
            singers[current].origin += scanner.takeSigned() ?? end ?? 0
        case "P":
            if let number = scanner.takeSigned(), singers.indices.contains(number) { current = number }
        case "B":
            guard let beat = scanner.takeSigned(), let seconds = header.secondsPerBeat(atTempo: scanner.rest.trimmed)
            else { return unread.add(line) }
            try size.grow(to: WrittenSize(signs: 1))
            let position = Double(max(singers[current].origin + beat, 0))
            tempoChanges.append(TempoMap.Change(position: position, secondsPerUnit: seconds))
        case "E":
            hasEnded = true
        case nil, "#":
            break
        default:
            unread.add(line.trimmed)
        }
    }

    /// A tilde holds the syllable before it.
    private mutating func sing(_ text: String, at beat: Double) {
        guard singers[current].syllables.count < NotationLimit.notes.maximum else { return }
        singers[current].syllables.append(Syllable(text: text.filter { $0 != "~" }, position: beat))
    }

    /// A line for each singer and, for a duet, one of both, as they take turns.
    func timed(secondsPerBeat: Double) -> (notes: [[Note]], words: [Lyrics.Line]) {
        let tempo = TempoMap(secondsPerUnit: secondsPerBeat, changes: tempoChanges)
        var parts: [[WrittenNote]] = singers.map(\.notes).filter { !$0.isEmpty }
        let all: [WrittenNote] = Array(parts.joined())
        if parts.count > 1 && 2 * all.count <= NotationLimit.notes.maximum { parts.append(all) }
        let base: Int = all.allSatisfy { $0.pitch >= Self.lowestMIDIPitch } ? 0 : Self.middleC
        let delay: Double = max(header.gap, -tempo.seconds(at: all.map(\.start).min() ?? 0))
        let words: [Lyrics.Line] = singers.flatMap { $0.syllables.lines { tempo.seconds(at: $0) + delay } }
        let lines: [[Note]] = parts.map { part in
            let notes: [Note] = tempo.timed(part.sorted { $0.start < $1.start }).map {
                Note(pitch: base + $0.pitch, start: $0.start + delay, duration: $0.duration)
            }
            return TopLine.of(notes.filter { (0...127).contains($0.pitch) })
        }
        return (lines, words.sorted { $0.time ?? 0 < $1.time ?? 0 })
    }
}

extension TextScanner {
    fileprivate mutating func takeSigned() -> Int? {
        skipBlanks()
        let sign: Int = take("-") ? -1 : 1
        return takeNumber().map { sign * $0 }
    }
}
