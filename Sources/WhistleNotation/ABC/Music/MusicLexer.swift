/// Reads one line of music, passing over chord symbols, slurs, and decorations that do not steer.
struct MusicLexer {
    private var scanner: TextScanner
    private let symbols: UserSymbols
    /// After a bar line, a number starts an ending.
    private var isAfterBar: Bool = false

    /// No instrument plays more notes at once. Further ones in a chord or a group of grace notes are passed over.
    private static let largestGroup: Int = 128

    init(_ line: ArraySlice<UInt8>, symbols: UserSymbols = UserSymbols()) {
        self.symbols = symbols
        scanner = TextScanner(line)
    }

    /// Whether a line among the music is a remark or a verse, whose letters from a to g must not be played.
    ///
    /// Such a line has no bar lines, and a quarter or more of its letters are small ones that mean nothing in ABC.
    static func isProse(_ line: ArraySlice<UInt8>, symbols: UserSymbols) -> Bool {
        guard !line.contains(UInt8(ascii: "|")) else { return false }
        var lexer = MusicLexer(line)
        var letters: Int = 0
        var strangers: Int = 0
        while !lexer.scanner.isAtEnd && lexer.scanner.peek().scalar != "%" {
            if lexer.takeInlineField() != nil || (try? lexer.scanner.takeAnnotation()) != nil { continue }
            let byte: UInt8 = lexer.scanner.peek()
            if byte.isLetter { letters += 1 }
            let meansNothing: Bool = ("h"..."t").contains(byte.scalar) || byte.scalar == "w"
            if meansNothing && !symbols.contains(byte) { strangers += 1 }
            lexer.scanner.advance()
        }
        return strangers >= 2 && 4 * strangers >= letters
    }

    /// Whether a line outside any tune reads as notes, and not as the free text that may stand there.
    static func isMusic(_ line: ArraySlice<UInt8>) -> Bool {
        let withoutBars: ArraySlice<UInt8> = line.filter { $0.scalar != "|" }
        guard !isProse(withoutBars, symbols: UserSymbols()) else { return false }
        var lexer = MusicLexer(line)
        var notes: Int = 0
        while let symbol = try? lexer.next() { if case .note = symbol { notes += 1 } }
        let hasBar: Bool = withoutBars.count < line.count
        return hasBar ? notes > 0 : notes >= 4 && notes == line.count(where: \.isLetter)
    }

    mutating func next() throws(NotationError) -> MusicSymbol? {
        if isAfterBar {
            isAfterBar = false
            if scanner.peek().isDigit { return .ending(Passes(from: &scanner)) }
        }
        while !scanner.isAtEnd && scanner.peek().scalar != "%" {
            if let symbol = try takeSymbol() { return symbol }
        }
        return nil
    }

    /// Always moves on. Nil when what it passed is not heard.
    private mutating func takeSymbol() throws(NotationError) -> MusicSymbol? {
        switch scanner.peek().scalar {
        case "A"..."G", "a"..."g", "^", "_", "=":
            guard let pitch = WrittenPitch(from: &scanner) else { return nil }
            return .note(pitch, length: try scanner.takeLength())
        case "|", ":": return takeBar()
        case "[": return try takeBracket()
        case ">": return .brokenRhythm(scanner.takeRun(of: ">"))
        case "<": return .brokenRhythm(-scanner.takeRun(of: "<"))
        default: if let words = try scanner.takeAnnotation() { return Signpost(words: words).map(MusicSymbol.signpost) }
        }
        let byte: UInt8 = scanner.peek()
        scanner.advance()
        switch byte.scalar {
        case "z", "x": return .rest(length: try scanner.takeLength())
        case "Z", "X": return .barsOfRest(scanner.takeNumber() ?? 1)
        case "-": return .tie
        case "&": return .overlay
        case "(": return takeTuplet()
        case "{": return .graceNotes(try takeGroup(from: "{", to: "}").notes)
        default: return symbols.signpost(for: byte).map(MusicSymbol.signpost)
        }
    }

    private mutating func takeBracket() throws(NotationError) -> MusicSymbol? {
        if let field = takeInlineField() { return field }
        if scanner.peek(1).scalar == "|" { return takeBar() }
        scanner.advance()
        if scanner.peek().isDigit { return .ending(Passes(from: &scanner)) }
        let (notes, length): ([ChordNote], Double) = try takeGroup(from: "[", to: "]")
        return notes.isEmpty ? nil : .chord(notes, length: length * (try scanner.takeLength()))
    }

    /// Reads `[K:G]`. One that is not closed runs to the end of the line.
    private mutating func takeInlineField() -> MusicSymbol? {
        guard scanner.peek(1).isLetter, scanner.peek(2).scalar == ":", scanner.take("[") else { return nil }
        let name: Unicode.Scalar = scanner.peek().scalar
        scanner.advance(by: 2)
        defer { scanner.advance() }
        return .field(name, scanner.take { $0.scalar != "]" }.trimmed)
    }

    /// The notes up to `closer`, and the length of the first, which is the length of a chord.
    private mutating func takeGroup(
        from opener: Unicode.Scalar, to closer: Unicode.Scalar
    ) throws(NotationError) -> (notes: [ChordNote], length: Double) {
        var notes: [ChordNote] = []
        var firstLength: Double?
        while !scanner.take(closer) {
            guard !scanner.isAtEnd, scanner.peek().scalar != "|" else { throw .unclosed(opener) }
            if let pitch = WrittenPitch(from: &scanner) {
                let length: Double = try scanner.takeLength()
                let note = ChordNote(pitch: pitch, isTied: scanner.take("-"))
                firstLength = firstLength ?? length
                if notes.count < Self.largestGroup { notes.append(note) }
            } else if scanner.peek().scalar != closer, try scanner.takeAnnotation() == nil {
                scanner.advance()
            }
        }
        return (notes, firstLength ?? 1)
    }

    /// Reads `|`, `||`, `[|`, `|]`, `|:`, `:|`, `::`, `:||:` and their like.
    private mutating func takeBar() -> MusicSymbol? {
        let before: Int = scanner.takeRun(of: ":")
        var strokes: Int = scanner.peek(1).scalar == "|" && scanner.take("[") ? 1 : 0
        strokes += scanner.take { $0.scalar == "|" || $0.scalar == "]" }.count
        let after: Int = scanner.takeRun(of: ":")
        guard strokes > 0 || before > 1 else { return nil }
        isAfterBar = true
        if strokes == 0 { return .bar(BarLine(repeatsBefore: 1, startsRepeat: true, isDouble: false)) }
        return .bar(BarLine(repeatsBefore: before, startsRepeat: after > 0, isDouble: strokes > 1))
    }

    /// Reads the `3`, `3:2` or `3:2:4` after a bracket. Without a number the bracket starts a slur.
    private mutating func takeTuplet() -> MusicSymbol? {
        guard let notes = scanner.takeNumber(), notes > 1 else { return nil }
        let time: Int? = scanner.take(":") ? scanner.takeNumber() : nil
        let span: Int? = scanner.take(":") ? scanner.takeNumber() : nil
        return .tuplet(notes: notes, time: time == 0 ? nil : time, span: span ?? notes)
    }
}
