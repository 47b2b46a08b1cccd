import WhistleCore
import WhistleSystem

/// A place in a list: the sort values of the last whistle of a page, sealed to the query that made it.
///
/// As text it is the seal and the values, joined by dots: `9f3a61c2.i1767225600.i42`.
struct Cursor: CustomStringConvertible {
    let description: String
    let position: [SQLValue]

    init(position: [SQLValue], in query: WhistleQuery) {
        self.position = position
        description = ([Self.seal(of: query)] + position.map(Self.encode)).joined(separator: ".")
    }

    init(_ text: String, in query: WhistleQuery) throws(WhistleError) {
        let parts: [Substring] = text.split(separator: ".")
        let remedy: String = "Pass the cursor that the page before gave, with the same filters and order."
        (description, position) = (text, parts.dropFirst().compactMap(Self.decode))
        guard position.count == parts.count - 1, position.count >= 2 else {
            throw .usage("\(text.quoted) is not a cursor", remedy: remedy)
        }
        guard parts[0] == Self.seal(of: query), position.count == query.order.terms.count else {
            throw .usage("this cursor belongs to another query", remedy: remedy)
        }
    }

    private static func seal(of query: WhistleQuery) -> String {
        let sql: SQL = (query.conditions + [query.order.clause]).joined(by: ";")
        return SHA256.hash((sql.text + sql.bindings.map(encode).joined(separator: ".")).utf8).prefix(4).hex
    }

    private static func encode(_ value: SQLValue) -> String {
        switch value {
        case .integer(let number): "i\(number)"
        case .real(let number): "r\(String(number.bitPattern, radix: 16))"
        case .text(let text): "t\(text.utf8.hex)"
        case .null, .blob: "n"
        }
    }

    private static func decode(_ part: Substring) -> SQLValue? {
        let digits: String = String(part.dropFirst())
        return switch part.first {
        case "i": Int64(digits).map(SQLValue.integer)
        case "r": UInt64(digits, radix: 16).map { .real(Double(bitPattern: $0)) }
        case "t": [UInt8](hex: digits).map { .text(String(decoding: $0, as: UTF8.self)) }
        default: nil
        }
    }
}
