internal import FoundationEssentials

extension Encodable {
    /// This value as JSON on one line, in UTF-8, with its keys sorted. Whatever a terminal would act on is escaped.
    package func jsonBytes() throws -> [UInt8] {
        let encoder: JSONEncoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        let bytes: [UInt8] = try encoder.encode(self).withUnsafeBytes { [UInt8]($0) }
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

extension Double {
    /// This number with at most `places` decimals.
    package func rounded(places: Int) -> Double {
        let scale: Double = (0..<places).reduce(1) { scale, _ in scale * 10 }
        return (self * scale).rounded() / scale
    }
}
