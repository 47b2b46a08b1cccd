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
