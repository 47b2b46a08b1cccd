import WhistleCore

/// Named texts in order, as in a query or a form. A name may come more than once.
package struct Parameters: Sendable, ExpressibleByDictionaryLiteral {
    package var pairs: [(name: String, value: String)]

    package init(pairs: [(name: String, value: String)] = []) { self.pairs = pairs }

    /// Leaves out those without a value.
    package init(dictionaryLiteral given: (String, (any CustomStringConvertible)?)...) {
        pairs = given.compactMap { name, value in value.map { (name, $0.description) } }
    }

    package static func + (first: Parameters, second: Parameters) -> Parameters {
        Parameters(pairs: first.pairs + second.pairs)
    }

    /// The last value of this name. An empty one counts as absent, as a form's empty field does.
    package subscript(name: String) -> String? { all(name).last }

    package func all(_ name: String) -> [String] { pairs.filter { $0.name == name && !$0.value.isEmpty }.map(\.value) }

    /// The last value of this name, checked.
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
