internal import FoundationEssentials

extension Encodable {
    /// This value as JSON on one line, in UTF-8, with its keys sorted. Whatever a terminal would act on is escaped.
    package func jsonBytes() throws -> [UInt8] {
        let encoder: JSONEncoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        let bytes: [UInt8] = try encoder.encode(self).withUnsafeBytes(\.withDecimalPoints)
        // The encoder escapes only the controls below the space. In UTF-8 the others begin with one of these bytes.
        guard bytes.contains(where: { $0 == 0x7F || $0 == 0xC2 || $0 == 0xE2 }) else { return bytes }
        return String(decoding: bytes, as: UTF8.self).unicodeScalars.flatMap {
            ($0.isTerminalControl ? $0.unicodeEscape : String($0)).utf8
        }
    }

    package func jsonLine() throws -> [UInt8] { try jsonBytes() + [UInt8(ascii: "\n")] }

    package func jsonText() throws -> String { String(decoding: try jsonBytes(), as: UTF8.self) }
}

extension UnsafeRawBufferPointer {
    /// The keys whose numbers are fractions, each with its quotes and backwards.
    private static let fractionKeys: [[UInt8]] = ["at", "duration", "end", "score", "solvedShare", "start"].map {
        "\"\($0)\"".utf8.reversed()
    }

    /// This JSON with `14.0` where the encoder wrote a fraction as `14`, which a typed reader takes for an integer.
    fileprivate var withDecimalPoints: [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(count)
        var copied: Int = 0
        for colon in indices where self[colon] == UInt8(ascii: ":") {
            var end: Int = colon + 1
            while end < count, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self[end]) { end += 1 }
            guard end > colon + 1, end < count else { continue }
            let isWhole: Bool = self[end] == UInt8(ascii: ",") || self[end] == UInt8(ascii: "}")
            // Inside a string every quote has a backslash before it, so no user's text looks like a key.
            guard isWhole, Self.fractionKeys.contains(where: self[..<colon].reversed().starts) else { continue }
            bytes += Self(rebasing: self[copied..<end])
            bytes += ".0".utf8
            copied = end
        }
        bytes += Self(rebasing: self[copied...])
        return bytes
    }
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
