import WhistleSystem

extension Database {
    /// Where a database lives.
    enum Place {
        /// A file that exists, and is read-only if it cannot be written.
        case file(FilePath)
        /// A file that nobody else uses, and that must outlive the connection. It can have no journal.
        case openFile(File)
        case memory
        /// A file without a name.
        case scratch

        var name: FilePath {
            switch self {
            // An absolute path cannot be taken for a URI or for ":memory:".
            case .file(let path): path.absolute
            case .openFile(let file): FilePath(String(file.descriptor))
            case .memory: ":memory:"
            case .scratch: ""
            }
        }

        var vfs: String {
            if case .openFile = self { DescriptorVFS.name } else { "unix" }
        }
    }
}
