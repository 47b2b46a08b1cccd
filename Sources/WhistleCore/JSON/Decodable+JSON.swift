internal import FoundationEssentials

extension Decodable {
    /// Reads a JSON document. A mistake in it is a usage error that names the key.
    package static func decoded(fromJSON bytes: [UInt8]) throws -> Self {
        let text: String = String(decoding: bytes.withoutLoneSurrogates, as: UTF8.self)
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
