/// The notes that an accidental holds for until the bar ends.
enum AccidentalReach: String {
    case ownNote = "not"
    case ownOctave = "octave"
    case everyOctave = "pitch"
}

/// An `I:` field or `%%` line that changes what is heard. The many that set the page are passed over.
enum Directive {
    case accidentalReach(AccidentalReach)
    case transpose(Int)
    case drums

    /// The bytes of a field that are looked at, other than a title. Real keys, voices and tempos take under 100.
    static let longestField: Int = 256

    init?(_ field: ArraySlice<UInt8>) {
        guard ["MIDI", "propagate-"].contains(where: field.starts(withText:)) else { return nil }
        let words: [String] = FieldWord.split(field).map(\.name).filter { !$0.isEmpty }
        guard let value = words.last else { return nil }
        switch words.dropLast().joined(separator: " ") {
        case "propagate-accidentals":
            guard let reach = AccidentalReach(rawValue: value) else { return nil }
            self = .accidentalReach(reach)
        case "midi transpose":
            guard let semitones = Int8(value) else { return nil }
            self = .transpose(Int(semitones))
        case "midi channel" where value == "10":
            self = .drums
        default:
            return nil
        }
    }
}

/// The letters that stand for decorations: those of the standard, and those that `U:` fields define.
struct UserSymbols {
    private var defined: Set<UInt8> = []
    private var signposts: [UInt8: Signpost] = [UInt8(ascii: "S"): .segno, UInt8(ascii: "O"): .coda]

    /// Reads a `U:` field, such as `s = !segno!`.
    mutating func define(_ field: ArraySlice<UInt8>) {
        guard let letter = field.first else { return }
        defined.insert(letter)
        signposts[letter] = Signpost(words: field.dropFirst())
    }

    func contains(_ letter: UInt8) -> Bool { defined.contains(letter) }

    func signpost(for letter: UInt8) -> Signpost? { letter.isLetter ? signposts[letter] : nil }
}
