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
