import CSQLite
import WhistleModel
import WhistleSystem

/// A failure as SQLite reports it.
struct SQLiteError: Error {
    let code: Int32
    let message: String
    /// The failure of the system call underneath, if there was one.
    let system: SystemError?

    /// The last failure on `connection`.
    init(_ connection: OpaquePointer?) {
        code = sqlite3_errcode(connection) & 0xFF
        message = String(cString: sqlite3_errmsg(connection))
        var number: Int32 = sqlite3_system_errno(connection)
        if number == 0, connection != nil { sqlite3_file_control(connection, "main", SQLITE_FCNTL_LAST_ERRNO, &number) }
        system = number == 0 ? nil : SystemError(code: number, action: "")
    }

    init(code: Int32) {
        self.code = code & 0xFF
        message = String(cString: sqlite3_errstr(code))
        system = nil
    }

    var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }

    /// The failure in words for the owner of the store at `path`.
    func explained(at path: FilePath) -> WhistleError {
        switch code {
        case SQLITE_BUSY, SQLITE_LOCKED:
            WhistleError(
                .storeBusy, "the store \(path) is locked by another program",
                remedy: "Close that program or let it finish, then try again.")
        case _ where code == SQLITE_FULL || system?.isOutOfSpace == true:
            WhistleError(
                .diskFull, "no room to write \(path): \(system?.cause ?? "the disk is full")",
                remedy: "Free some space and try again; what is stored is safe.")
        case SQLITE_READONLY, SQLITE_PERM:
            WhistleError(
                .readOnly, "the store \(path) is read-only",
                remedy: "Writing needs permission for both the file and its folder.")
        case _ where isDamage:
            WhistleError(
                .storeDamaged, "the store \(path) is damaged: \(message)",
                remedy: .rescueStore)
        case SQLITE_CANTOPEN, SQLITE_IOERR:
            WhistleError(.system, "cannot use the store \(path): \(system?.cause ?? message)")
        default: WhistleError(.system, "cannot use the store \(path): \(message)")
        }
    }
}
