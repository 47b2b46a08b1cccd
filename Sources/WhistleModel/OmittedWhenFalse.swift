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
