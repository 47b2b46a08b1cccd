internal import FoundationEssentials

extension Encodable {
    /// This value as JSON on one line, in UTF-8, with its keys sorted. Whatever a terminal would act on is escaped.
    package func jsonBytes() throws -> [UInt8] {
        let encoder = JSONEncoder()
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

extension Decodable {
    /// Reads a JSON document. A mistake in it is a usage error that names the key.
    package static func decoded(fromJSON bytes: [UInt8]) throws -> Self {
        let text = String(decoding: bytes.withoutLoneSurrogates, as: UTF8.self)
        do {
            return try JSONDecoder().decode(Self.self, from: Data(text.utf8))
        } catch let error as DecodingError {
            throw WhistleError.usage(error.cause)
        }
    }
}

extension [UInt8] {
    /// This JSON with U+FFFD for each `\ud83d` that is half a character. The decoder refuses those, and JavaScript writes
    /// one for text that was cut in the middle of an emoji.
    fileprivate var withoutLoneSurrogates: [UInt8] {
        func unit(at start: Int) -> UInt16 {
            guard dropFirst(start).starts(with: #"\u"#.utf8) else { return 0 }
            return UInt16(String(decoding: dropFirst(start + 2).prefix(4), as: UTF8.self), radix: 16) ?? 0
        }
        var bytes: [UInt8] = self
        var next: Int = 0
        while let start = dropFirst(next).firstIndex(of: UInt8(ascii: "\\")) {
            let first: UInt16 = unit(at: start)
            let isPair: Bool = UTF16.isLeadSurrogate(first) && UTF16.isTrailSurrogate(unit(at: start + 6))
            if UTF16.isSurrogate(first), !isPair { bytes.replaceSubrange(start..<start + 6, with: #"\ufffd"#.utf8) }
            next = start + (isPair ? 12 : 2)
        }
        return bytes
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
