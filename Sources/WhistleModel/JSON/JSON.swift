internal import FoundationEssentials
import WhistleSystem

extension Encodable {
    /// This value as JSON on one line, in UTF-8, with its keys sorted. Whatever a terminal would act on is escaped.
    package func jsonBytes() throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        let bytes = try [UInt8](encoder.encode(self))
        // The encoder escapes only the controls below the space. In UTF-8 the others begin with one of these bytes.
        guard bytes.contains(where: { $0 == 0x7F || $0 == 0xC2 || $0 == 0xE2 }) else { return bytes }
        return String(decoding: bytes, as: UTF8.self).unicodeScalars.flatMap {
            ($0.isTerminalControl ? $0.unicodeEscape : String($0)).utf8
        }
    }

    package func jsonLine() throws -> [UInt8] { try jsonBytes() + [UInt8(ascii: "\n")] }

    package func jsonText() throws -> String { String(decoding: try jsonBytes(), as: UTF8.self) }
}

// Our JSON says `null` for an absent value, where a synthesized `encode(to:)` would leave the key out. The compiler
// prefers these to the standard library's methods of the same name.
extension KeyedEncodingContainer {
    package mutating func encodeIfPresent(_ value: String?, forKey key: Key) throws { try encode(value, forKey: key) }
    package mutating func encodeIfPresent(_ value: Bool?, forKey key: Key) throws { try encode(value, forKey: key) }
    package mutating func encodeIfPresent(_ value: Int?, forKey key: Key) throws { try encode(value, forKey: key) }
    package mutating func encodeIfPresent(_ value: Double?, forKey key: Key) throws { try encode(value, forKey: key) }

    package mutating func encodeIfPresent<Value: Encodable>(_ value: Value?, forKey key: Key) throws {
        if let value { try encode(value, forKey: key) } else { try encodeNil(forKey: key) }
    }
}

extension Decodable {
    /// Reads a JSON document that starts on `firstLine` of its file. A mistake is a usage error that names its key or line.
    package static func decoded(fromJSON bytes: [UInt8], firstLine: Int = 1) throws -> Self {
        do {
            return try JSONDecoder().decode(Self.self, from: Data(String(decoding: bytes, as: UTF8.self).utf8))
        } catch let error as DecodingError {
            throw JSONSyntax.linesBeforeMistake(in: bytes).map { JSONSyntax.mistake(onLine: firstLine + $0) }
                ?? .usage(error.cause)
        }
    }
}

/// Finds the place of a syntax error, which `JSONDecoder` does not give on Linux.
package struct JSONSyntax {
    /// The decoder's own.
    private static let depthLimit: Int = 512

    private var rest: ArraySlice<UInt8>

    package static func mistake(onLine line: Int) -> WhistleError { .usage("the JSON has a mistake on line \(line)") }

    package static func linesBeforeMistake(in bytes: [UInt8]) -> Int? {
        let byteOrderMark: String.UTF8View = "\u{FEFF}".utf8
        var syntax = JSONSyntax(rest: bytes.trimmingPrefix(byteOrderMark))
        if syntax.takeValue(depth: 0), syntax.next() == nil { return nil }
        return bytes[..<syntax.rest.startIndex].count { $0 == UInt8(ascii: "\n") }
    }

    private mutating func takeValue(depth: Int) -> Bool {
        guard depth < Self.depthLimit else { return false }
        if take("[") { return takeItems(until: "]") { $0.takeValue(depth: depth + 1) } }
        if take("{") {
            return takeItems(until: "}") { $0.takeString() && $0.take(":") && $0.takeValue(depth: depth + 1) }
        }
        if next() == UInt8(ascii: "\"") { return takeString() }
        let bytes: ArraySlice<UInt8> = rest.prefix { !",]} \t\r\n".utf8.contains($0) }
        rest = rest.dropFirst(bytes.count)
        let word = String(decoding: bytes, as: UTF8.self)
        return ["true", "false", "null"].contains(word) || Double(word)?.isFinite == true
    }

    /// Like the decoder, it takes a comma after the last.
    private mutating func takeItems(until closer: Unicode.Scalar, _ takeItem: (inout JSONSyntax) -> Bool) -> Bool {
        repeat {
            if take(closer) { return true }
            guard takeItem(&self) else { return false }
        } while take(",")
        return take(closer)
    }

    private mutating func takeString() -> Bool {
        guard take("\"") else { return false }
        while rest.first ?? 0 >= UInt8(ascii: " "), let byte = rest.popFirst() {
            if byte == UInt8(ascii: "\"") { return true }
            if byte == UInt8(ascii: "\\"), !#""\/bfnrtu"#.utf8.contains(rest.popFirst() ?? 0) { return false }
        }
        return false
    }

    private mutating func take(_ sign: Unicode.Scalar) -> Bool {
        next() == UInt8(ascii: sign) && rest.popFirst() != nil
    }

    private mutating func next() -> UInt8? {
        rest = rest.drop(while: " \t\r\n".utf8.contains)
        return rest.first
    }
}

extension DecodingError {
    fileprivate var cause: String {
        switch self {
        case .keyNotFound(let key, _): "\"\(key.stringValue)\" is missing"
        case .valueNotFound(_, let context): "\(context.subject) is missing"
        case .typeMismatch(let type, let context): "\(context.subject) must be \(Self.name(of: type))"
        case .dataCorrupted(let context): "\(context.subject) has a mistake"
        @unknown default: "the JSON has a mistake"
        }
    }

    private static func name(of type: Any.Type) -> String {
        switch type {
        case is String.Type: "a string"
        case is Bool.Type: "true or false"
        case is any BinaryInteger.Type: "a whole number"
        case is any FloatingPoint.Type: "a number"
        case is [Any].Type: "a list"
        default: "an object"
        }
    }
}

extension DecodingError.Context {
    fileprivate var subject: String {
        codingPath.last { $0.intValue == nil }.map { "\"\($0.stringValue)\"" } ?? "the JSON"
    }
}

/// An object that is written in one place and never read, so that a type of its own would say nothing more.
///
///     let played: JSONObject = ["played": whistle.id]
///     let saved: JSONObject = whistle.adding(["warnings": warnings])
package struct JSONObject: Encodable, ExpressibleByDictionaryLiteral {
    fileprivate struct Name: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    fileprivate var base: (any Encodable)?
    private let members: [(String, (any Encodable)?)]

    package init(_ members: [(String, (any Encodable)?)]) { self.members = members }
    package init(dictionaryLiteral members: (String, (any Encodable)?)...) { self.init(members) }

    package func encode(to encoder: any Encoder) throws {
        try base?.encode(to: encoder)
        var container: KeyedEncodingContainer<Name> = encoder.container(keyedBy: Name.self)
        for (name, value) in members {
            let key = Name(stringValue: name)
            if let value { try container.encode(value, forKey: key) } else { try container.encodeNil(forKey: key) }
        }
    }
}

extension Encodable {
    /// This object with more members.
    package func adding(_ more: JSONObject) -> JSONObject {
        var object: JSONObject = more
        object.base = self
        return object
    }
}

extension Decoder {
    /// One of the members of the object that is being read.
    func member<Value: Decodable>(_ name: String) throws -> Value {
        try container(keyedBy: JSONObject.Name.self).decode(Value.self, forKey: .init(stringValue: name))
    }

    /// One that may be missing.
    func member<Value: Decodable>(ifPresent name: String) throws -> Value? {
        try container(keyedBy: JSONObject.Name.self).decodeIfPresent(Value.self, forKey: .init(stringValue: name))
    }
}

/// A value that is a string in JSON, and is checked when it is read as it would be if it were typed.
package protocol TextCodable: Codable, CustomStringConvertible {
    init(_ typed: String) throws(WhistleError)
}

extension TextCodable {
    package init(from decoder: any Decoder) throws { try self.init(String(from: decoder)) }
    package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension FilePath: TextCodable {}

/// A flag that is in JSON only when it is true, and is false where it is missing.
@propertyWrapper
package struct OmittedWhenFalse: Equatable, Sendable, Codable {
    package var wrappedValue: Bool

    package init(wrappedValue: Bool) { self.wrappedValue = wrappedValue }
    package init(from decoder: any Decoder) throws { wrappedValue = try Bool(from: decoder) }
    package func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

extension KeyedEncodingContainer {
    package mutating func encode(_ flag: OmittedWhenFalse, forKey key: Key) throws {
        if flag.wrappedValue { try encode(true, forKey: key) }
    }
}

extension KeyedDecodingContainer {
    package func decode(_ type: OmittedWhenFalse.Type, forKey key: Key) throws -> OmittedWhenFalse {
        OmittedWhenFalse(wrappedValue: try decodeIfPresent(Bool.self, forKey: key) ?? false)
    }
}
