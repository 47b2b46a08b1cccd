/// The fields in force in one voice.
struct VoiceSettings {
    /// The length of a bare note, in whole notes.
    var unit: Double = 1.0 / 8
    var meter: Meter?
    var clef: Clef = Clef()
    var accidentalReach: AccidentalReach = .everyOctave
    /// The semitones that the key raises each letter by, from C to B.
    private(set) var signature: [Int] = [0, 0, 0, 0, 0, 0, 0]

    mutating func apply(_ key: KeyField) {
        signature = key.signature(after: signature)
        clef.apply(key.clef)
    }

    mutating func apply(_ directive: Directive) {
        switch directive {
        case .accidentalReach(let reach): accidentalReach = reach
        case .transpose(let semitones): clef.transposition = semitones
        case .drums: clef.isPercussion = true
        }
    }
}
