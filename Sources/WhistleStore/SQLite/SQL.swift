/// A statement and its bindings. Only literals become SQL; an interpolated value is always bound.
///
///     let query: SQL = "SELECT id FROM genre WHERE key = \(genre.key)"
struct SQL: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
    private(set) var text: String = ""
    private(set) var bindings: [SQLValue] = []

    init(stringLiteral literal: StaticString) { appendLiteral(literal) }
    init(stringInterpolation: SQL) { self = stringInterpolation }
    init(literalCapacity: Int, interpolationCount: Int) { text.reserveCapacity(literalCapacity + interpolationCount) }

    mutating func appendLiteral(_ literal: StaticString) { text += literal.description }

    mutating func appendInterpolation(_ value: some SQLBindable) {
        text += "?"
        bindings.append(value.sqlValue)
    }

    mutating func appendInterpolation(_ value: (some SQLBindable)?) { appendInterpolation(value?.sqlValue ?? .null) }

    mutating func appendInterpolation(_ fragment: SQL) {
        text += fragment.text
        bindings += fragment.bindings
    }
}

extension [SQL] {
    func joined(by separator: SQL) -> SQL {
        var result: SQL = first ?? ""
        for fragment in dropFirst() {
            result.appendInterpolation(separator)
            result.appendInterpolation(fragment)
        }
        return result
    }
}
