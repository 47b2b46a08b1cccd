/// Writes JSON on one line, in UTF-8. Whatever a terminal would obey is escaped.
///
/// It has a buffer of its own, because an array's checks on every append were most of the time that a list took.
package struct JSONWriter: ~Copyable {
    private var capacity: Int = 1 << 10
    private var buffer: UnsafeMutablePointer<UInt8> = .allocate(capacity: 1 << 10)
    private var count: Int = 0

    deinit { buffer.deallocate() }

    var bytes: [UInt8] { Array(UnsafeBufferPointer(start: buffer, count: count)) }

    package mutating func write(_ value: JSON) {
        switch value {
        case .null: append(text: "null")
        case .bool(let flag): append(text: String(flag))
        case .integer(let number): append(text: String(number))
        case .number(let number): append(text: number.isFinite ? String(number) : "null")
        case .string(let text): write(string: text)
        case .array(let elements): write(array: elements)
        case .members(let members):
            append(mark: "{")
            for index in members.indices {
                if index > 0 { append(mark: ",") }
                write(string: members[index].key)
                append(mark: ":")
                write(members[index].value)
            }
            append(mark: "}")
        }
    }

    package mutating func write(array elements: [some JSONRepresentable]) {
        append(mark: "[")
        for index in elements.indices {
            if index > 0 { append(mark: ",") }
            elements[index].write(to: &self)
        }
        append(mark: "]")
    }

    /// Writes text that is JSON already, or the punctuation between two values.
    package mutating func write(verbatim text: String) { append(text: text) }

    private mutating func write(string text: String) {
        append(mark: "\"")
        let start: Int = count
        append(text: text)
        // Without an early exit, the compiler checks many bytes at once.
        var specials: UInt8 = 0
        for byte in UnsafeBufferPointer(start: buffer + start, count: count - start) {
            specials |= byte < 0x20 || byte >= 0x7F ? 1 : 0
            specials |= byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") ? 1 : 0
        }
        if specials != 0 {
            count = start
            for scalar in text.unicodeScalars { append(text: Self.escaped(scalar)) }
        }
        append(mark: "\"")
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\"": #"\""#
        case "\\": #"\\"#
        case "\n": #"\n"#
        case "\t": #"\t"#
        default: scalar.isObeyed ? scalar.unicodeEscape : String(scalar)
        }
    }

    private mutating func append(mark: Unicode.Scalar) { extend(by: 1).initialize(to: UInt8(ascii: mark)) }

    private mutating func append(text: String) {
        var contiguous: String = text
        contiguous.withUTF8 { bytes in
            if let first = bytes.baseAddress { extend(by: bytes.count).initialize(from: first, count: bytes.count) }
        }
    }

    /// Makes room for `more` bytes, and returns where they go.
    private mutating func extend(by more: Int) -> UnsafeMutablePointer<UInt8> {
        if count + more > capacity {
            capacity = 4 * (count + more)
            let larger: UnsafeMutablePointer<UInt8> = .allocate(capacity: capacity)
            larger.moveInitialize(from: buffer, count: count)
            buffer.deallocate()
            buffer = larger
        }
        defer { count += more }
        return buffer + count
    }
}
