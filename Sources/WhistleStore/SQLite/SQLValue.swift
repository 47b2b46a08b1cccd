import WhistleCore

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
