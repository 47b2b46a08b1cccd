/// Reads ASCII syntax from a run of bytes, and never past its end.
struct TextScanner {
    /// Numbers stop growing here, so that a product of a few cannot overflow.
    static let largestNumber: Int = 1_000_000

    private let bytes: ArraySlice<UInt8>
    private var index: Int

    init(_ bytes: ArraySlice<UInt8>) {
        self.bytes = bytes
        index = bytes.startIndex
    }

    var isAtEnd: Bool { index >= bytes.endIndex }
    var rest: ArraySlice<UInt8> { bytes[index...] }

    /// The byte `offset` places ahead, or 0 past the end.
    func peek(_ offset: Int = 0) -> UInt8 {
        index + offset < bytes.endIndex ? bytes[index + offset] : 0
    }

    mutating func advance(by count: Int = 1) {
        index = min(index + count, bytes.endIndex)
    }

    /// Moves past `character` if it comes next.
    mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard !isAtEnd, peek().scalar == character else { return false }
        index += 1
        return true
    }

    /// Moves past `text` if it comes next.
    mutating func take(text: String) -> Bool {
        guard peek() == text.utf8.first, rest.starts(withText: text) else { return false }
        index += text.utf8.count
        return true
    }

    /// Moves past a run of `character`, and returns its length.
    mutating func takeRun(of character: Unicode.Scalar) -> Int {
        var count: Int = 0
        while take(character) { count += 1 }
        return count
    }

    @discardableResult
    mutating func take(while belongs: (UInt8) -> Bool) -> ArraySlice<UInt8> {
        let start: Int = index
        while !isAtEnd && belongs(bytes[index]) { index += 1 }
        return bytes[start..<index]
    }

    /// Moves past the next `closer` and returns what stands before it; nil, at the end, when there is none.
    mutating func take(through closer: Unicode.Scalar) -> ArraySlice<UInt8>? {
        let content: ArraySlice<UInt8> = take { $0.scalar != closer }
        return take(closer) ? content : nil
    }

    mutating func takeNumber() -> Int? {
        guard peek().isDigit else { return nil }
        var number: Int = 0
        while peek().isDigit {
            number = min(number * 10 + Int(peek() - 0x30), Self.largestNumber)
            index += 1
        }
        return number
    }

    /// Moves past the next line and its ending: LF, CR, CR LF, or the CR CR LF of a file converted twice.
    mutating func takeLine() -> ArraySlice<UInt8> {
        let line: ArraySlice<UInt8> = take { !$0.isLineEnd }
        _ = take("\r")
        if !take(text: "\r\n") { _ = take("\n") }
        return line
    }

    mutating func skipBlanks() {
        take(while: \.isBlank)
    }
}

extension UInt8 {
    /// The byte as a character, for comparing with literals.
    var scalar: Unicode.Scalar { Unicode.Scalar(self) }
    var isDigit: Bool { self >= 0x30 && self <= 0x39 }
    var isUppercase: Bool { self >= 0x41 && self <= 0x5A }
    var isLetter: Bool { (self & ~0x20).isUppercase }
    /// A space, or a control character such as a tab.
    var isBlank: Bool { self <= 0x20 }
    var isLineEnd: Bool { self == 0x0A || self == 0x0D }
}

extension ArraySlice<UInt8> {
    func starts(withText text: String) -> Bool { starts(with: text.utf8) }

    func firstIndex(ofText text: String) -> Int? {
        let first: UInt8? = text.utf8.first
        return indices.first { self[$0] == first && self[$0...].starts(withText: text) }
    }

    /// The bytes without blanks at either end.
    var trimmed: ArraySlice<UInt8> {
        var rest: ArraySlice<UInt8> = drop(while: \.isBlank)
        while rest.last?.isBlank == true { rest.removeLast() }
        return rest
    }
}

extension String {
    /// The runs of letters, in lower case. Digits and punctuation only separate them.
    var words: [String] { lowercased().split { !$0.isLetterOfLowercasedText }.map(String.init) }

    /// The text on one line: control characters and runs of white space become one space, and none at the ends.
    var singleSpaced: String {
        unicodeScalars
            .split { $0.properties.isWhitespace || $0.properties.generalCategory == .control }
            .map { String($0) }
            .joined(separator: " ")
    }
}

extension Set<String> {
    /// Takes words in lower case, with spaces or line breaks between them.
    init(wordsOf list: String) {
        self.init(list.utf8.split { $0 <= 0x20 }.map { String(decoding: $0, as: UTF8.self) })
    }
}

extension Character {
    /// Unicode's tables are slow to ask, and ASCII needs none.
    fileprivate var isLetterOfLowercasedText: Bool { asciiValue.map { (0x61...0x7A).contains($0) } ?? isLetter }
}
