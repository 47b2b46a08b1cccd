import WhistleSystem

/// Named texts in order, as in a query or a form. A name may come more than once.
package struct QueryItems: Sendable, ExpressibleByDictionaryLiteral {
    package var pairs: [(name: String, value: String)]

    package init(pairs: [(name: String, value: String)] = []) { self.pairs = pairs }

    /// Leaves out those without a value.
    package init(dictionaryLiteral given: (String, (any CustomStringConvertible)?)...) {
        pairs = given.compactMap { name, value in value.map { (name, $0.description) } }
    }

    package static func + (first: QueryItems, second: QueryItems) -> QueryItems {
        QueryItems(pairs: first.pairs + second.pairs)
    }

    /// The last value of this name. An empty one counts as absent, as a form's empty field does.
    package subscript(name: String) -> String? { all(name).last }

    package func all(_ name: String) -> [String] { pairs.filter { $0.name == name && !$0.value.isEmpty }.map(\.value) }

    package func checked<Value: TextCodable>(_ name: String) throws(WhistleError) -> Value? {
        try self[name].map(Value.init(_:))
    }

    package func flag(_ name: String) throws(WhistleError) -> Bool? {
        switch self[name] {
        case nil: nil
        case "true", "1": true
        case "false", "0": false
        default: throw .usage("\(name) must be true or false")
        }
    }

    /// A whole number from 1.
    package func count(_ name: String) throws(WhistleError) -> Int? {
        guard let text = self[name] else { return nil }
        guard text.isDigits, let number = Int(text), number > 0 else {
            throw .usage("\(name) must be a whole number from 1")
        }
        return number
    }

    /// A length of time, by default within the longest recording.
    package func seconds(_ name: String, upTo most: Double = Limits.recordingSeconds) throws(WhistleError) -> Double? {
        guard let text = self[name] else { return nil }
        guard let number = Double(text), (0...most).contains(number) else {
            throw .usage("\(name) must be seconds, from 0 to \(Int(most))")
        }
        return number
    }
}

/// The JSON body of a request.
package protocol RequestBody: Codable, Sendable {
    associatedtype CodingKeys: CodingKey, CaseIterable
}

/// A request's body with no key but its own: a misspelt `private` must not pass.
package struct Strict<Body: RequestBody>: Codable, Sendable {
    private struct Anything: Decodable {
        init(from decoder: any Decoder) {}
    }

    package let body: Body

    package init(_ body: Body) { self.body = body }

    package init(from decoder: any Decoder) throws {
        let known: [String] = Body.CodingKeys.allCases.map(\.stringValue)
        if let key = try [String: Anything](from: decoder).keys.sorted().first(where: { !known.contains($0) }) {
            throw WhistleError.usage("there is no key \(key.quoted) here, only \(known.listed())")
        }
        body = try Body(from: decoder)
    }

    package func encode(to encoder: any Encoder) throws { try body.encode(to: encoder) }
}

/// Names one attempt to store something, so that a repeat after a lost answer does not store it again.
package struct IdempotencyKey: Hashable, Sendable, TextCodable {
    package static let header: String = "Idempotency-Key"

    private static let lengths: ClosedRange<Int> = 1...255

    package let description: String

    package init() { description = Random.hex(bytes: 16) }

    package init(_ typed: String) throws(WhistleError) {
        guard Self.lengths.contains(typed.utf8.count), typed.utf8.allSatisfy({ (0x20..<0x7F).contains($0) }) else {
            throw .usage("\(Self.header) must be 1 to \(Self.lengths.upperBound) printable ASCII characters")
        }
        description = typed
    }

    /// The refusal of a request that bears this key and is no repeat.
    package var reuse: WhistleError {
        WhistleError(.conflict, "the \(Self.header) \(description.quoted) was used for something else")
    }
}
