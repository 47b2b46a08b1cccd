/// A note's name as it is written, such as `^f'`, before key and clef have their say.
struct WrittenPitch {
    /// From 0 for C to 6 for B.
    let letter: Int
    /// Octaves above the one that starts at middle C.
    private(set) var octave: Int
    /// Semitones; 0 for a natural sign, and nil for no sign.
    private(set) var accidental: Int?

    private static let semitones: [Int] = [0, 2, 4, 5, 7, 9, 11]

    /// The MIDI number of the natural note. It also tells one line or space of the staff from another.
    var natural: Int { 60 + 12 * octave + Self.semitones[letter] }

    static func isNoteLetter(_ byte: UInt8) -> Bool { letter(of: byte) != nil }

    static func letter(of byte: UInt8) -> Int? {
        let offset: Int = Int(byte | 0x20) - Int(UInt8(ascii: "a"))
        return offset >= 0 && offset < 7 ? (offset + 5) % 7 : nil
    }

    /// Nil when no note comes next; accidentals that belong to none are then passed.
    init?(from scanner: inout TextScanner) {
        let isNatural: Bool = scanner.take("=")
        let raised: Int = scanner.takeRun(of: "^") - scanner.takeRun(of: "_")
        if isNatural || raised != 0 {
            // A microtone such as `^3/4` goes to the nearest semitone, and a quarter tone towards the natural.
            let size: Double = min((try? scanner.takeLength()) ?? 1, 2)
            accidental = raised * Int((size - 0.01).rounded())
        }
        guard let letter = Self.letter(of: scanner.peek()) else { return nil }
        self.letter = letter
        octave = scanner.peek().isUppercase ? 0 : 1
        scanner.advance()
        while let step = scanner.takeOctaveMark() { octave += step }
    }
}

extension TextScanner {
    /// Word processors put curly quotation marks for straight ones.
    fileprivate mutating func takeOctaveMark() -> Int? {
        if take(",") { return -1 }
        return take("'") || take(text: "’") ? 1 : nil
    }
}
