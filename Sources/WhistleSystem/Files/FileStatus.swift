import Glibc

/// What the system knows about a file.
package struct FileStatus: Sendable {
    package enum Kind: Sendable {
        case file
        case folder
        case link
        /// A pipe, socket or device.
        case special
    }

    /// Equal for two paths exactly when they lead to the same file.
    package struct Identity: Hashable, Sendable {
        let device: UInt64
        let inode: UInt64
    }

    package let kind: Kind
    package let identity: Identity
    package let size: Int
    /// The id of the user who owns it.
    package let owner: Int
    /// Who may read, write and run it: the low nine bits of its mode.
    package let permissions: UInt32
    /// Seconds since 1970.
    package let modified: Double

    init(_ status: stat) {
        kind =
            switch status.st_mode & S_IFMT {
            case S_IFREG: .file
            case S_IFDIR: .folder
            case S_IFLNK: .link
            default: .special
            }
        identity = Identity(device: UInt64(status.st_dev), inode: UInt64(status.st_ino))
        size = Int(status.st_size)
        owner = Int(status.st_uid)
        permissions = UInt32(status.st_mode) & 0o777
        modified = Double(status.st_mtim.tv_sec) + Double(status.st_mtim.tv_nsec) / 1e9
    }
}
