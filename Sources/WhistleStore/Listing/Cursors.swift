import WhistleCore
import WhistleModel
import WhistleSystem

/// The cursors of one query. A cursor is the sort values of the last whistle of a page, sealed to the query.
///
/// As text it is the seal and the values, joined by dots: `9f3a61c2.i1767225600.i42`.
struct Cursors {
    private let seal: String
    private let valueCount: Int

    init(of query: WhistleQuery, for viewer: PersonName) {
        let sql: SQL = (query.conditions(for: viewer) + [query.order.clause]).joined(by: ";")
        let text: String = sql.text + sql.bindings.map(Self.encode).joined(separator: ".")
        // FNV-1a. The seal guards against a slip, not a forger, who could only see what they may see anyway.
        seal = String(text.utf8.reduce(0x811C_9DC5 as UInt32) { ($0 ^ UInt32($1)) &* 0x0100_0193 }, radix: 16)
        valueCount = query.order.terms.count
    }

    func cursor(at position: [SQLValue]) -> String { ([seal] + position.map(Self.encode)).joined(separator: ".") }

    func position(of cursor: String) throws(WhistleError) -> [SQLValue] {
        let parts: [Substring] = cursor.utf8.split(separator: UInt8(ascii: ".")).map { Substring($0) }
        let position: [SQLValue] = parts.dropFirst().compactMap(Self.decode)
        let remedy: String = "Pass the cursor that the page before gave, with the same filters and order."
        guard position.count == parts.count - 1, position.count >= 2 else {
            throw .usage("\(cursor.quoted) is not a cursor", remedy: remedy)
        }
        guard parts[0] == seal, position.count == valueCount else {
            throw .usage("this cursor belongs to another query", remedy: remedy)
        }
        return position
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
