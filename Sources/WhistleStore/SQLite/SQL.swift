import CSQLite
import WhistleModel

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

    /// A table whose column `value` has these ids, in order.
    static func each<Record>(_ ids: some Sequence<Identifier<Record>>) -> SQL {
        "json_each(\("[" + ids.map(\.description).joined(separator: ",") + "]"))"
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

/// One of SQLite's five kinds of value.
enum SQLValue: Equatable, Sendable {
    case null
    case integer(Int64)
    case real(Double)
    case text(String)
    case blob([UInt8])
}

/// A value that can be bound to a statement.
protocol SQLBindable {
    var sqlValue: SQLValue { get }
}

/// A value that can be read from a column. As in SQLite itself, a column of another kind is converted.
protocol SQLReadable {
    init(_ row: Row, _ column: Int32)
}

extension SQLValue: SQLBindable {
    var sqlValue: SQLValue { self }
}

extension Int64: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .integer(self) }
    init(_ row: Row, _ column: Int32) { self = row.integer(column) }
}

extension Int: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .integer(Int64(self)) }
    init(_ row: Row, _ column: Int32) { self.init(clamping: row.integer(column)) }
}

extension Bool: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .integer(self ? 1 : 0) }
    init(_ row: Row, _ column: Int32) { self = row.integer(column) != 0 }
}

extension Double: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .real(self) }
    init(_ row: Row, _ column: Int32) { self = row.real(column) }
}

extension String: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .text(self) }
    init(_ row: Row, _ column: Int32) { self.init(decoding: row.bytes(column), as: UTF8.self) }
}

extension [UInt8]: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .blob(self) }
    init(_ row: Row, _ column: Int32) { self.init(row.bytes(column)) }
}

extension Identifier: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .integer(rawValue) }
    init(_ row: Row, _ column: Int32) { self.init(row.integer(column)) }
}

extension Timestamp: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { secondsSince1970.sqlValue }
    init(_ row: Row, _ column: Int32) { self.init(secondsSince1970: row[column]) }
}

extension Optional: SQLReadable where Wrapped: SQLReadable {
    init(_ row: Row, _ column: Int32) { self = row.isNull(column) ? .none : .some(Wrapped(row, column)) }
}

/// The row that a statement stands on. It is valid only inside the closure that receives it.
struct Row {
    let statement: OpaquePointer

    subscript<Value: SQLReadable>(column: Int32) -> Value { Value(self, column) }

    func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }
    func integer(_ column: Int32) -> Int64 { sqlite3_column_int64(statement, column) }
    func real(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }

    /// The bytes of a text or a blob, without a copy.
    func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
        let start: UnsafeRawPointer? = sqlite3_column_blob(statement, column)
        return UnsafeRawBufferPointer(
            start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, column)))
    }

    /// Every column, each as the kind that it has.
    var values: [SQLValue] {
        (0..<sqlite3_column_count(statement)).map { column in
            switch sqlite3_column_type(statement, column) {
            case SQLITE_INTEGER: .integer(self[column])
            case SQLITE_FLOAT: .real(self[column])
            case SQLITE_TEXT: .text(self[column])
            case SQLITE_BLOB: .blob(self[column])
            default: .null
            }
        }
    }
}
