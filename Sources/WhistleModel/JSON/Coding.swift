import WhistleSystem

/// An object that is written in one place and never read, so that a type of its own would say nothing more.
///
///     let played: JSONObject = ["played": whistle.id]
///     let saved: JSONObject = whistle.adding(["warnings": warnings])
package struct JSONObject: Encodable, ExpressibleByDictionaryLiteral {
    private struct Name: CodingKey {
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
