import WhistleSystem

/// The notes of one part of a MusicXML score: of each staff, the top of the voice that comes first in each measure.
struct SheetPart {
    struct SheetNote {
        var measure: Int
        var pitch: Int
        /// In whole notes, from the start of the measure.
        var start: Double
        var length: Double
        var isTied: Bool
        /// Its syllable in each verse.
        var verses: [String]

        var hasLyric: Bool { !verses.isEmpty }
    }

    private static let semitones: [String: Int] = ["C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11]

    var role: PartRole = .unknown
    private(set) var staves: [Int: [SheetNote]] = [:]
    private(set) var measureCount: Int = 0
    /// The units of `duration` in a quarter note.
    private var divisions: Double = 1
    /// Semitones from the written pitch to the one that sounds.
    private var transposition: Double = 0

    var noteCount: Int { staves.values.reduce(0) { $0 + $1.count } }

    /// Reads the next measure, and returns its length in whole notes.
    mutating func read(_ measure: XMLTree) throws(NotationError) -> Double {
        var position: Double = 0
        var chordStart: Double = 0
        var end: Double = 0
        // A voice belongs to the staff on which it starts, even if it crosses to another.
        var staffOfVoice: [String: Int] = [:]
        for element in measure.children {
            let length: Double = max(element.number("duration") ?? 0, 0) / divisions / 4
            switch element.name {
            case "attributes": readAttributes(element)
            case "backup": position = max(position - length, 0)
            case "forward": position += length
            case "note" where element["grace"] == nil:
                if element["chord"] == nil {
                    chordStart = position
                    position += length
                }
                guard element["cue"] == nil, length > 0, let pitch = try pitch(of: element) else { break }
                let staff = Int(element.number("staff") ?? 1)
                let voice: String = element["voice"]?.text ?? "staff \(staff)"
                if staffOfVoice[voice] == nil && !staffOfVoice.values.contains(staff) { staffOfVoice[voice] = staff }
                guard staffOfVoice.count <= NotationLimit.voices.maximum else { throw .overLimit(.voices) }
                guard let home = staffOfVoice[voice] else { break }
                add(element, pitch: pitch, start: chordStart, length: length, to: home)
            default: break
            }
            end = max(end, position)
        }
        measureCount += 1
        return end
    }

    private mutating func readAttributes(_ attributes: XMLTree) {
        if let written = attributes.number("divisions"), written >= 0.001 { divisions = written }
        if let interval = attributes["transpose"] {
            transposition = (interval.number("chromatic") ?? 0) + 12 * (interval.number("octave-change") ?? 0)
        }
    }

    /// Nil for a rest or a drum. A quarter tone goes towards the natural.
    private func pitch(of note: XMLTree) throws(NotationError) -> Int? {
        guard let written = note["pitch"], let step = Self.semitones[written["step"]?.text.singleSpaced ?? ""],
            let octave = written.number("octave")
        else { return nil }
        let alteration: Double = (0.99 * (written.number("alter") ?? 0)).rounded()
        let pitch: Int = step + Int(12 * (octave + 1) + alteration + transposition)
        guard (0...127).contains(pitch) else { throw .pitchOutOfRange }
        return pitch
    }

    private mutating func add(_ element: XMLTree, pitch: Int, start: Double, length: Double, to staff: Int) {
        let isTied: Bool = (element.children + (element["notations"]?.children ?? [])).contains {
            ($0.name == "tie" || $0.name == "tied") && $0.attributes["type"] == "start"
        }
        var note = SheetNote(
            measure: measureCount, pitch: pitch, start: start, length: length, isTied: isTied,
            verses: Self.verses(of: element))
        if let other = staves[staff]?.last, other.measure == measureCount, other.start == start {
            guard pitch > other.pitch else { return }
            if other.hasLyric { note.verses = other.verses }
            staves[staff]?.removeLast()
        }
        staves[staff, default: []].append(note)
    }

    private static func verses(of note: XMLTree) -> [String] {
        var verses: [String] = []
        for lyric in note.children where lyric.name == "lyric" {
            // Some programs number them `part1verse2`.
            let number: Int? = lyric.attributes["number"]?.split { !$0.isNumber }.last.flatMap { Int($0) }
            let verse: Int = max(1, number ?? verses.count + 1) - 1
            guard verse < Syllable.mostVerses else { continue }
            let whole: String = lyric.children.filter { $0.name == "text" }.map(\.text).joined(separator: " ")
            let text: String = String(decoding: whole.utf8.prefix(Syllable.longest), as: UTF8.self).singleSpaced
            let goesOn: Bool = ["begin", "middle"].contains(lyric["syllabic"]?.text)
            let endsLine: Bool = lyric["end-line"] != nil || lyric["end-paragraph"] != nil
            while verses.count <= verse { verses.append("") }
            verses[verse] = endsLine ? text + "\n" : goesOn ? text : text.endingWord
        }
        return verses
    }
}
