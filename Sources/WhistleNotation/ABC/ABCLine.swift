/// One line of an ABC file, sorted by how it starts.
enum ABCLine {
    case blank
    case comment
    /// `K:G`, or a directive such as `%%MIDI channel 10`, which is another way to write an `I:` field.
    case field(Unicode.Scalar, ArraySlice<UInt8>)
    /// Music inside a tune, and free text outside.
    case text(ArraySlice<UInt8>)

    init(_ bytes: ArraySlice<UInt8>) {
        var scanner: TextScanner = TextScanner(Self.withPlainSpaces(bytes.withoutByteOrderMark))
        scanner.skipBlanks()
        if scanner.isAtEnd {
            self = .blank
        } else if scanner.take("%") {
            self = scanner.take("%") ? .field("I", Self.uncommented(scanner.rest)) : .comment
        } else if scanner.isAtField || scanner.rest.starts(withText: "+:") {
            self = .field(scanner.peek().scalar, Self.uncommented(scanner.rest.dropFirst(2)))
        } else {
            self = .text(scanner.rest)
        }
    }

    /// Web pages put no-break spaces into the tunes that are copied from them.
    private static func withPlainSpaces(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        guard line.contains(0xA0) else { return line }
        var plain: [UInt8] = Array(line)
        for index in plain.indices.dropFirst() where plain[index] == 0xA0 && plain[index - 1] == 0xC2 {
            plain[index - 1] = 0x20
            plain[index] = 0x20
        }
        return plain[...]
    }

    private static func uncommented(_ value: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        let comment: Int? = value.indices.first {
            value[$0].scalar == "%" && ($0 == value.startIndex || value[$0 - 1].scalar != "\\")
        }
        return value[..<(comment ?? value.endIndex)].trimmed
    }
}

extension TextScanner {
    /// Whether a letter and a colon come next, other than a note before a repeat sign as in `A:|`.
    var isAtField: Bool {
        guard peek().isLetter, peek(1).scalar == ":" else { return false }
        let isNote: Bool = WrittenPitch.isNoteLetter(peek()) || peek().scalar == "z"
        let isBeforeRepeat: Bool = peek(2).scalar == "|" || peek(2).scalar == ":"
        return !(isNote && isBeforeRepeat)
    }
}
