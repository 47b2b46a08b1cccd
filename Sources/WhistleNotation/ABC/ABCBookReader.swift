import WhistleMelody
import WhistleSystem

/// Splits an ABC file into tunes, and keeps one tune's fault from the others.
struct ABCBookReader {
    /// The tune being read.
    private struct Entry {
        var tune: ABCTune
        var line: Int
        /// The number in its `X:` field. Without one, the lines may be text that only looks like a tune.
        var number: Int?
        var failure: (fault: ABCFault, line: Int)?
        /// Whether its header has an empty line, as when a tune is pasted from a web page or a mail.
        var isDoubleSpaced: Bool = false

        var isMeantAsTune: Bool { number != nil || (tune.header.title != nil && tune.hasKeyField) }
        /// An empty line ends a tune, except where it is only careless spacing.
        var endsAtEmptyLine: Bool { number == nil || failure != nil || (tune.hasMusic && !isDoubleSpaced) }
    }

    private let name: String
    private var allowance: UnfoldingAllowance
    private var scores: [Score] = []
    private var problems: [TuneProblem] = []
    /// What the fields above the first tune set for every tune.
    private var fileHeader: ABCHeader = ABCHeader()
    private var entry: Entry?
    private var entryCount: Int = 0
    /// Inside `%%begintext` and `%%endtext`, or a like pair.
    private var isInTypesetBlock: Bool = false
    private var hasReachedLimit: Bool = false

    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? {
        var scanner: TextScanner = TextScanner(opening)
        while !scanner.isAtEnd {
            guard case .field("I", let value) = ABCLine(scanner.takeLine()), value.starts(withText: "abc-charset")
            else { continue }
            return Charset(declaredIn: value.drop { !$0.isBlank })
        }
        return nil
    }

    static func read(_ bytes: [UInt8], name: String) throws(NotationError) -> Tunebook {
        let text: [UInt8] = withPlainSpaces(bytes)
        // Binary formats have a zero among their first bytes, and text has none.
        guard !text.prefix(16).contains(0) else { throw .notNotation }

        var reader: ABCBookReader = ABCBookReader(name: name, allowance: UnfoldingAllowance(fileSize: text.count))
        var scanner: TextScanner = TextScanner(text[...])
        var number: Int = 0
        while !scanner.isAtEnd && !reader.hasReachedLimit {
            number += 1
            reader.read(ABCLine(scanner.takeLine()), number: number)
        }
        reader.finishTune()
        guard !reader.isEmpty else { throw .notNotation }
        return Tunebook(scores: reader.scores, problems: reader.problems)
    }

    /// Web pages put no-break spaces into the tunes that are copied from them.
    private static func withPlainSpaces(_ text: [UInt8]) -> [UInt8] {
        var text: [UInt8] = text
        for index in text.indices.dropFirst() where text[index] == 0xA0 && text[index - 1] == 0xC2 {
            text[index - 1] = 0x20
            text[index] = 0x20
        }
        return text
    }

    private init(name: String, allowance: UnfoldingAllowance) {
        self.name = name
        self.allowance = allowance
    }

    private var isEmpty: Bool { scores.isEmpty && problems.isEmpty }

    private mutating func read(_ line: ABCLine, number: Int) {
        switch line {
        case .field("X", let value):
            finishTune()
            isInTypesetBlock = false
            var scanner: TextScanner = TextScanner(value)
            guard !hasReachedLimit else { return }
            entry = Entry(tune: ABCTune(header: fileHeader), line: number, number: scanner.takeNumber())
        case .field("I", let value) where value.starts(withText: "begin") || value.starts(withText: "end"):
            isInTypesetBlock = value.starts(withText: "begin")
        case _ where isInTypesetBlock, .comment:
            break
        case .blank:
            if entry?.tune.hasKeyField == false { entry?.isDoubleSpaced = true }
            if entry?.endsAtEmptyLine == true { finishTune() }
        case .field(let name, let value) where entry == nil:
            if name == "T" || name == "K" {
                entry = Entry(tune: ABCTune(header: fileHeader), line: number)
                continueTune(with: line, number: number)
            } else if isEmpty {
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
        entryCount += 1
        guard entryCount <= NotationLimit.tunes.maximum else {
            return report(.overLimit(.tunes), in: entry, line: entry.line)
        }
        if let failure = entry.failure { return report(failure.fault, in: entry, line: failure.line) }
        do {
            scores.append(try entry.tune.score(fallbackTitle: name, allowance: &allowance))
        } catch {
            report(error, in: entry, line: entry.line)
        }
    }

    private mutating func report(_ fault: ABCFault, in entry: Entry, line: Int) {
        switch fault {
        case .overLimit(.tunes), .overLimit(.unfolding): hasReachedLimit = true
        case .overLimit: break
        default: guard entry.isMeantAsTune else { return }
        }
        let number: String = entry.number.map { "tune \($0)" } ?? "tune"
        let title: String = entry.tune.header.title.map { " \"\($0.prefix(80))\"" } ?? ""
        let rest: String = hasReachedLimit ? "; the tunes from here on are left out" : ""
        problems.append(TuneProblem(line: line, reason: "\(number)\(title): \(fault)\(rest)"))
    }
}
