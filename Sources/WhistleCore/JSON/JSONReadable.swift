/// A value that can be taken out of JSON.
package protocol JSONReadable {
    /// What the JSON must be, for an error: `a string`.
    static var expectation: String { get }
    init?(json: JSON)
}

extension JSON {
    /// The member's value; nil if it is absent or null, and a usage error if it is of another kind.
    package func optional<Value: JSONReadable>(_ key: String) throws(WhistleError) -> Value? {
        let member: JSON = self[key]
        if case .null = member { return nil }
        guard let value = Value(json: member) else { throw .usage("\"\(key)\" must be \(Value.expectation)") }
        return value
    }

    package func required<Value: JSONReadable>(_ key: String) throws(WhistleError) -> Value {
        guard let value: Value = try optional(key) else { throw .usage("\"\(key)\" is missing") }
        return value
    }
}

extension JSON: JSONReadable {
    package static let expectation: String = "an object"
    package init?(json: JSON) {
        guard case .members = json else { return nil }
        self = json
    }
}

extension Bool: JSONReadable {
    package static let expectation: String = "true or false"
    package init?(json: JSON) {
        guard case .bool(let flag) = json else { return nil }
        self = flag
    }
}

extension Int: JSONReadable {
    package static let expectation: String = "a whole number"
    package init?(json: JSON) {
        guard case .integer(let number) = json else { return nil }
        self.init(exactly: number)
    }
}

extension Double: JSONReadable {
    package static let expectation: String = "a number"
    package init?(json: JSON) {
        switch json {
        case .number(let number): self = number
        case .integer(let number): self = Double(number)
        default: return nil
        }
    }
}

extension String: JSONReadable {
    package static let expectation: String = "a string"
    package init?(json: JSON) {
        guard case .string(let text) = json else { return nil }
        self = text
    }
}

extension Timestamp: JSONReadable {
    package static let expectation: String = "a time in ISO 8601"
    package init?(json: JSON) {
        guard let text = String(json: json), text.utf8.contains(UInt8(ascii: "T")), let date = try? TypedDate(text)
        else {
            return nil
        }
        self = date.first
    }
}

extension Array: JSONReadable where Element: JSONReadable {
    package static var expectation: String { "a list, each element \(Element.expectation)" }
    package init?(json: JSON) {
        guard case .array(let elements) = json else { return nil }
        self = elements.compactMap(Element.init(json:))
        guard count == elements.count else { return nil }
    }
}
