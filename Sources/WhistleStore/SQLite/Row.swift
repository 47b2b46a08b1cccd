import CSQLite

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
