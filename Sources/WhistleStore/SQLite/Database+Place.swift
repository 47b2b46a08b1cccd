import WhistleSystem

extension Database {
    /// Where a database lives.
    enum Place {
        /// A file that exists, and is read-only if it cannot be written.
        case file(FilePath)
        /// A file whose lock the caller holds. On NFS, SQLite's own locks would collide with that one.
        case lockedFile(FilePath)
        case memory
        /// A file without a name.
        case scratch

        var name: FilePath {
            switch self {
            // An absolute path cannot be taken for a URI or for ":memory:".
            case .file(let path), .lockedFile(let path): path.absolute
            case .memory: ":memory:"
            case .scratch: ""
            }
        }

        var vfs: String {
            if case .lockedFile = self { "unix-none" } else { "unix" }
        }
    }
}
