import WhistleKit
import WhistleSystem

/// One line for a person to read. Every string that goes in is made `visible`, so only a `Style` can reach the
/// terminal as an escape sequence.
///
///     let line: Text = "Whistle \(whistle.id.description, .bold) by \(whistle.author)"
struct Text: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    /// The raw values are ANSI codes.
    enum Style: String {
        case plain = "0"
        case bold = "1"
        case dim = "2"
        case red = "31"
        case green = "32"
        case yellow = "33"
        case cyan = "36"
        case whiteOnBlack = "97;40"
    }

    private typealias Glyph = (character: Character, style: Style)

    private var glyphs: [Glyph] = []

    init(_ text: String, _ style: Style = .plain) { appendInterpolation(text, style) }
    init(stringLiteral text: String) { self.init(text) }
    init(stringInterpolation: Text) { self = stringInterpolation }
    init(literalCapacity: Int, interpolationCount: Int) {}
    private init(glyphs: some Sequence<Glyph>) { self.glyphs = Array(glyphs) }

    mutating func appendLiteral(_ literal: String) { appendInterpolation(literal) }
    mutating func appendInterpolation(_ text: Text) { glyphs += text.glyphs }

    mutating func appendInterpolation(_ value: some CustomStringConvertible, _ style: Style = .plain) {
        glyphs += value.description.visible.map { ($0, style) }
    }

    static func spaces(_ count: Int) -> Text { Text(String(repeating: " ", count: max(0, count))) }

    /// How many columns it takes.
    var width: Int { glyphs.reduce(0) { $0 + $1.character.columnCount } }

    /// Without the spaces at its end.
    var trimmed: Text { Text(glyphs: glyphs.dropLast(glyphs.reversed().prefix { $0.character == " " }.count)) }

    /// The line as it is printed.
    func rendered(inColor: Bool) -> String {
        var result: String = ""
        var current: Style = .plain
        for (character, style) in glyphs {
            if inColor, style != current {
                result += style == .plain ? "\u{1B}[0m" : "\u{1B}[0;\(style.rawValue)m"
                current = style
            }
            result.append(character)
        }
        return current == .plain ? result : result + "\u{1B}[0m"
    }

    /// Cut to `limit` columns, with an ellipsis if something is lost.
    func truncated(to limit: Int) -> Text {
        guard width > limit else { return self }
        let kept: ArraySlice<Glyph> = Self.prefix(of: glyphs[...], fitting: limit - 1)
        return Text(glyphs: kept + (limit > 0 ? [(Character("…"), kept.last?.style ?? .plain)] : []))
    }

    /// Broken into lines of at most `limit` columns, at spaces where it has them.
    func wrapped(to limit: Int) -> [Text] {
        var lines: [Text] = []
        var rest: ArraySlice<Glyph> = glyphs[...]
        repeat {
            var line: ArraySlice<Glyph> = Self.prefix(of: rest, fitting: max(limit, 2))
            if line.count < rest.count,
                let space = rest.prefix(line.count + 1).lastIndex(where: { $0.character == " " }),
                space > rest.startIndex
            {
                line = rest[..<space]
            }
            lines.append(Text(glyphs: line.isEmpty ? rest.prefix(1) : line))
            rest = rest.dropFirst(max(line.count, 1)).drop { $0.character == " " }
        } while !rest.isEmpty
        return lines
    }

    /// Wrapped to stand beside `label`, with the later lines indented as far.
    func hanging(from label: Text, width limit: Int) -> [Text] {
        wrapped(to: limit - label.width).enumerated().map { "\($0 == 0 ? label : .spaces(label.width))\($1)" }
    }

    func padded(to columns: Int) -> Text { "\(self)\(Text.spaces(columns - width))" }

    private static func prefix(of glyphs: ArraySlice<Glyph>, fitting limit: Int) -> ArraySlice<Glyph> {
        var used: Int = 0
        return glyphs.prefix { glyph in
            used += glyph.character.columnCount
            return used <= limit
        }
    }
}

extension [Text] {
    func joined(by separator: Text) -> Text { dropFirst().reduce(first ?? "") { "\($0)\(separator)\($1)" } }
}

extension String {
    /// This text as one word for a shell.
    var shellQuoted: String {
        let isPlain: Bool = allSatisfy { $0.isLetter || $0.isNumber || "/._-:".contains($0) }
        guard isEmpty || !isPlain else { return self }
        return "'" + replacingCharacters(["'": #"'\''"#]) + "'"
    }

    /// What ends a sentence that ends in this text.
    var fullStop: String { last.map(".!?".contains) == true ? "" : "." }

    func replacingCharacters(_ replacements: [Unicode.Scalar: String]) -> String {
        unicodeScalars.map { replacements[$0] ?? String($0) }.joined()
    }
}
