/// A piece of a line of music that bears on what is heard. Lengths are multiples of the unit note length.
enum MusicSymbol {
    case note(WrittenPitch, length: Double)
    /// Never empty.
    case chord([ChordNote], length: Double)
    /// Not played, but their accidentals hold for the bar.
    case graceNotes([ChordNote])
    case rest(length: Double)
    case barsOfRest(Int)
    case tie
    /// The count of `>`, or of `<` when negative.
    case brokenRhythm(Int)
    /// `notes` in the time of `time`, for the next `span` notes.
    case tuplet(notes: Int, time: Int?, span: Int)
    case bar(BarLine)
    case ending(Passes)
    case signpost(Signpost)
    /// `&`: the rest of the bar is a second voice.
    case overlay
    case tempo(Tempo)
    case field(Unicode.Scalar, ArraySlice<UInt8>)
}

struct ChordNote {
    var pitch: WrittenPitch
    var isTied: Bool
}

struct BarLine {
    /// The colons before it: how many times more the section that it ends is played.
    var repeatsBefore: Int
    var startsRepeat: Bool
    var isDouble: Bool
}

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

    static func letter(of byte: UInt8) -> Int? {
        let offset = Int(byte | 0x20) - Int(UInt8(ascii: "a"))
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

    /// Moves past `"Am"`, `!trill!` or `+trill+` if one comes next, and returns it.
    mutating func takeAnnotation() throws(NotationError) -> ArraySlice<UInt8>? {
        let start: ArraySlice<UInt8> = rest
        guard try skipQuotation() || skipDecoration() else { return nil }
        return start.dropLast(rest.count)
    }

    private mutating func skipQuotation() throws(NotationError) -> Bool {
        let isStraight: Bool = peek().scalar == "\""
        guard takeQuotationMark() else { return false }
        while !(isStraight ? take("\"") : takeQuotationMark()) {
            guard !isAtEnd else { throw .unclosed("\"") }
            advance(by: peek().scalar == "\\" && peek(2).isLetter ? 2 : 1)
        }
        return true
    }

    private mutating func skipDecoration() -> Bool {
        let delimiter: Unicode.Scalar = peek().scalar
        guard delimiter == "!" || delimiter == "+" else { return false }
        advance()
        // Older files break lines with a lone `!`, so what lies between two may be music.
        var ahead: TextScanner = self
        let name: ArraySlice<UInt8> = ahead.take { !"!+|".utf8.contains($0) }
        let isName: Bool = !name.contains(where: \.isBlank) || name.contains { ("h"..."t").contains($0.scalar) }
        if rest.starts(withText: "+!") { ahead.advance() }  // `!+!`, a pluck with the left hand
        if isName && ahead.take(delimiter) { self = ahead }
        return true
    }

    private mutating func takeQuotationMark() -> Bool { take("\"") || take(text: "“") || take(text: "”") }
}
