import WhistleMelody

/// The lines under an UltraStar header. A note is `: start length pitch syllable`, in beats and semitones.
struct UltraStarSong {
    private struct Singer {
        var notes: [WrittenNote] = []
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
        var scanner: TextScanner = TextScanner(line.dropFirst())
        switch line.first?.scalar {
        case ":", "*":
            guard let start = scanner.takeSigned(), let length = scanner.takeSigned(), let pitch = scanner.takeSigned()
            else { return unread.add(line) }
            try size.grow(to: WrittenSize(notes: 1))
            // A length cannot be negative, so its sign and that of the start are a slip.
            let beat: Double = Double(singers[current].origin + (length < 0 ? abs(start) : start))
            singers[current].notes.append(WrittenNote(pitch: pitch, start: beat, end: beat + Double(abs(length))))
        case "-" where isRelative:
            let end: Int? = scanner.takeSigned()
            singers[current].origin += scanner.takeSigned() ?? end ?? 0
        case "P":
            if let number = scanner.takeSigned(), singers.indices.contains(number) { current = number }
        case "B":
            guard let beat = scanner.takeSigned(), let seconds = header.secondsPerBeat(atTempo: scanner.rest.trimmed)
            else { return unread.add(line) }
            try size.grow(to: WrittenSize(signs: 1))
            let position: Double = Double(max(singers[current].origin + beat, 0))
            tempoChanges.append(TempoMap.Change(position: position, secondsPerUnit: seconds))
        case "E":
            hasEnded = true
        case nil, "-", "#", "F", "R", "G":
            break  // Freestyle and rap are spoken, and their pitches mean nothing.
        default:
            unread.add(line)
        }
    }

    /// A line for each singer and, for a duet, one of both, as they take turns.
    func lines(secondsPerBeat: Double) -> [[Note]] {
        let tempo: TempoMap = TempoMap(secondsPerUnit: secondsPerBeat, changes: tempoChanges)
        var parts: [[WrittenNote]] = singers.map(\.notes).filter { !$0.isEmpty }
        let all: [WrittenNote] = Array(parts.joined())
        if parts.count > 1 && 2 * all.count <= NotationLimit.notes.maximum { parts.append(all) }
        let base: Int = all.allSatisfy { $0.pitch >= Self.lowestMIDIPitch } ? 0 : Self.middleC
        let delay: Double = max(header.gap, -tempo.seconds(at: all.map(\.start).min() ?? 0))
        return parts.map { part in
            let notes: [Note] = tempo.timed(part.sorted { $0.start < $1.start }).map {
                Note(pitch: base + $0.pitch, start: $0.start + delay, duration: $0.duration)
            }
            return TopLine.of(notes.filter { (0...127).contains($0.pitch) })
        }
    }
}

extension TextScanner {
    fileprivate mutating func takeSigned() -> Int? {
        skipBlanks()
        let sign: Int = take("-") ? -1 : 1
        return takeNumber().map { sign * $0 }
    }
}
