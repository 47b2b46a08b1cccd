import WhistleSystem

/// Splits an ABC file into tunes, and keeps one tune's fault from the others.
struct ABCReader: TuneReader {
    private struct Entry {
        var tune: ABCTune
        var line: Int
        /// The number in its `X:` field. Without one, the lines may be text that only looks like a tune.
        var number: Int?
        var failure: (fault: NotationError, line: Int)?
        /// Whether its header has an empty line, as when a tune is pasted from a web page or a mail.
        var isDoubleSpaced: Bool = false

        var isMeantAsTune: Bool { number != nil || (tune.header.title != nil && tune.hasKeyField) }
        /// An empty line ends a tune, except where it is only careless spacing.
        var endsAtEmptyLine: Bool { number == nil || failure != nil || (tune.hasMusic && !isDoubleSpaced) }
    }

    private let name: String
    private var allowance: UnfoldingAllowance
    private var scanner: TextScanner
    private var lineNumber: Int = 0
    private var findings: [Finding] = []
    private var hasFoundTune: Bool = false
    /// What the fields above the first tune set for every tune.
    private var fileHeader: ABCHeader = ABCHeader()
    private var entry: Entry?
    private var entryCount: Int = 0
    /// Inside `%%begintext` and `%%endtext`, or a like pair.
    private var isInTypesetBlock: Bool = false
    private var hasReachedLimit: Bool = false
    /// Whether an empty line has ended a tune, and no other has begun.
    private var isAfterTune: Bool = false

    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? {
        var scanner = TextScanner(opening)
        while !scanner.isAtEnd {
            guard case .field("I", let value) = ABCLine(scanner.takeLine()), value.starts(withText: "abc-charset")
            else { continue }
            return Charset(declaredIn: value.drop { !$0.isBlank })
        }
        return nil
    }

    /// ABC has no signature, so it is known by having a tune.
    init?(_ file: TuneFile) {
        name = file.name
        allowance = UnfoldingAllowance(fileSize: file.text.utf8.count)
        scanner = TextScanner(file.text.utf8)
        findings = next()
        guard hasFoundTune else { return nil }
    }

    mutating func next() -> [Finding] {
        defer { findings = [] }
        while findings.isEmpty && !hasReachedLimit {
            guard !scanner.isAtEnd else {
                finishTune()
                break
            }
            lineNumber += 1
            read(ABCLine(scanner.takeLine()), number: lineNumber)
        }
        return findings
    }

    private mutating func read(_ line: ABCLine, number: Int) {
        switch line {
        case .field("X", let value):
            finishTune()
            isInTypesetBlock = false
            var scanner = TextScanner(value)
            guard !hasReachedLimit else { return }
            entry = Entry(tune: ABCTune(header: fileHeader), line: number, number: scanner.takeNumber())
        case .field("I", let value) where value.starts(withText: "begin") || value.starts(withText: "end"):
            isInTypesetBlock = value.starts(withText: "begin")
        case _ where isInTypesetBlock, .comment:
            break
        case .blank:
            if entry?.tune.hasKeyField == false { entry?.isDoubleSpaced = true }
            guard entry?.endsAtEmptyLine == true else { return }
            finishTune()
            if case .tune = findings.last { isAfterTune = true }
        case .text(let text) where entry == nil:
            guard isAfterTune, MusicLexer.isMusic(text) else { return }
            findings.append(.warning(.notesAfterEmptyLine(number)))
            isAfterTune = false
        case .field(let name, let value) where entry == nil:
            if name == "T" || name == "K" {
                entry = Entry(tune: ABCTune(header: fileHeader), line: number)
                continueTune(with: line, number: number)
            } else if !hasFoundTune {
                fileHeader.readFileField(name, value)
            }
        case .field, .text:
            continueTune(with: line, number: number)
        }
    }

    private mutating func continueTune(with line: ABCLine, number: Int) {
        guard entry?.failure == nil else { return }
        do {
            try entry?.tune.read(line)
        } catch {
            entry?.failure = (error, number)
        }
    }

    private mutating func finishTune() {
        guard let entry = entry.take() else { return }
        isAfterTune = false
        entryCount += 1
        guard entryCount <= NotationLimit.tunes.maximum else {
            return report(.overLimit(.tunes), in: entry, line: entry.line)
        }
        if let failure = entry.failure { return report(failure.fault, in: entry, line: failure.line) }
        do {
            findings.append(.tune(try entry.tune.score(fallbackTitle: name, allowance: &allowance)))
            hasFoundTune = true
        } catch {
            report(error, in: entry, line: entry.line)
        }
    }

    private mutating func report(_ fault: NotationError, in entry: Entry, line: Int) {
        switch fault {
        case .overLimit(.tunes), .overLimit(.unfolding): hasReachedLimit = true
        case .overLimit: break
        default: guard entry.isMeantAsTune else { return }
        }
        let title: String? = entry.tune.header.title
        findings.append(
            .problem(TuneProblem(fault, number: entry.number, title: title, line: line, isLast: hasReachedLimit)))
        hasFoundTune = true
    }
}

/// One line of an ABC file, sorted by how it starts.
enum ABCLine {
    case blank
    case comment
    /// `K:G`, or a directive such as `%%MIDI channel 10`, which is another way to write an `I:` field.
    case field(Unicode.Scalar, ArraySlice<UInt8>)
    /// Music inside a tune, and free text outside.
    case text(ArraySlice<UInt8>)

    init(_ bytes: ArraySlice<UInt8>) {
        let line: ArraySlice<UInt8> = bytes.withoutByteOrderMark
        let plain: ArraySlice<UInt8> = line.withPlainSpaces
        if plain.trimmed.starts(withText: "T:") {
            self = .field("T", Self.uncommented(line.drop { $0.scalar != ":" }.dropFirst()))
            return
        }
        var scanner = TextScanner(plain)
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
        let isNote: Bool = WrittenPitch.letter(of: peek()) != nil || peek().scalar == "z"
        let isBeforeRepeat: Bool = peek(2).scalar == "|" || peek(2).scalar == ":"
        return !(isNote && isBeforeRepeat)
    }
}
