internal import FoundationEssentials

extension Decodable {
    /// Reads a JSON document. A mistake in it is a usage error that names the key.
    package static func decoded(fromJSON bytes: [UInt8]) throws -> Self {
        do {
            return try JSONDecoder().decode(Self.self, from: Data(String(decoding: bytes, as: UTF8.self).utf8))
        } catch let error as DecodingError {
            throw WhistleError.usage(error.cause)
        }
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
