extension JSON {
    /// Reads one document of RFC 8259, with or without a byte-order mark.
    package init(parsing bytes: [UInt8]) throws(WhistleError) {
        var parser: JSONParser = JSONParser(bytes: bytes)
        self = try parser.document()
    }
}

private struct JSONParser {
    /// Deeper nesting than any of our shapes has, and far less than would exhaust a thread's stack.
    private static let depthLimit: Int = 32
    private static let escapes: [UInt8: UInt8] = Dictionary(
        uniqueKeysWithValues: zip(#""\/bfnrt"#.utf8, "\"\\/\u{8}\u{C}\n\r\t".utf8))

    let bytes: [UInt8]
    var position: Int = 0

    mutating func document() throws(WhistleError) -> JSON {
        _ = take("\u{FEFF}")
        let document: JSON = try value(depth: 0)
        skipSpace()
        guard position == bytes.count else { throw mistake }
        return document
    }

    private var next: UInt8? { position < bytes.count ? bytes[position] : nil }

    private var mistake: WhistleError {
        let line: Int = bytes.prefix(position).count { $0 == UInt8(ascii: "\n") } + 1
        return .usage(next == nil ? "the JSON ends too early" : "the JSON has a mistake on line \(line)")
    }

    private mutating func value(depth: Int) throws(WhistleError) -> JSON {
        guard depth < Self.depthLimit else { throw .usage("the JSON is nested too deeply") }
        if punctuation("{") { return .members(try members(depth: depth + 1)) }
        if take("[") { return .array(try elements(depth: depth + 1)) }
        if take("\"") { return .string(try string()) }
        if take("true") { return .bool(true) }
        if take("false") { return .bool(false) }
        return take("null") ? .null : try number()
    }

    private mutating func members(depth: Int) throws(WhistleError) -> [JSON.Member] {
        var members: [JSON.Member] = []
        while !punctuation("}") {
            guard members.isEmpty || take(","), punctuation("\"") else { throw mistake }
            let key: String = try string()
            guard punctuation(":") else { throw mistake }
            members.append((key, try value(depth: depth)))
        }
        return members
    }

    private mutating func elements(depth: Int) throws(WhistleError) -> [JSON] {
        var elements: [JSON] = []
        while !punctuation("]") {
            guard elements.isEmpty || take(",") else { throw mistake }
            elements.append(try value(depth: depth))
        }
        return elements
    }

    private mutating func number() throws(WhistleError) -> JSON {
        let start: Int = position
        while let byte = next, "0123456789+-.eE".utf8.contains(byte) { position += 1 }
        let text: String = String(decoding: bytes[start..<position], as: UTF8.self)
        if let whole = Int64(text) { return .integer(whole) }
        guard let number = Double(text), number.isFinite else { throw mistake }
        return .number(number)
    }

    /// Reads up to the closing quote. Bytes that are not UTF-8, and half a surrogate pair, become U+FFFD.
    private mutating func string() throws(WhistleError) -> String {
        var text: [UInt8] = []
        while let byte = next, byte >= 0x20 {
            if byte == UInt8(ascii: "\\") {
                text += try escape()
                continue
            }
            position += 1
            if byte == UInt8(ascii: "\"") { return String(decoding: text, as: UTF8.self) }
            text.append(byte)
        }
        throw mistake
    }

    private mutating func escape() throws(WhistleError) -> [UInt8] {
        var units: [UInt16] = []
        while take("\\u") {
            let digits: String = String(decoding: bytes[position...].prefix(4), as: UTF8.self)
            guard digits.utf8.count == 4, digits.allSatisfy(\.isHexDigit), let unit = UInt16(digits, radix: 16) else {
                throw mistake
            }
            units.append(unit)
            position += 4
        }
        guard units.isEmpty else { return Array(String(decoding: units, as: UTF16.self).utf8) }
        position += 1
        guard let letter = next, let byte = Self.escapes[letter] else { throw mistake }
        position += 1
        return [byte]
    }

    private mutating func punctuation(_ mark: String) -> Bool {
        skipSpace()
        return take(mark)
    }

    private mutating func take(_ text: String) -> Bool {
        guard bytes[position...].starts(with: text.utf8) else { return false }
        position += text.utf8.count
        return true
    }

    private mutating func skipSpace() {
        while let byte = next, byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 { position += 1 }
    }
}
