import CSystem
import Glibc

/// Operations on paths.
package enum FileSystem {
    package static func status(of path: FilePath, followingLinks: Bool = true) throws(SystemError) -> FileStatus {
        var status = stat()
        try systemCall("read \(path)") { followingLinks ? stat(path.cString, &status) : lstat(path.cString, &status) }
        return FileStatus(status)
    }

    /// Whether anything has this name, a broken link included.
    package static func exists(_ path: FilePath) -> Bool { (try? status(of: path, followingLinks: false)) != nil }

    /// Whether the system says that there is no such file, which it does not where it cannot look.
    package static func lacks(_ path: FilePath) -> Bool {
        access(path.cString, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)
    }

    package static func isFolder(_ path: FilePath) -> Bool { (try? status(of: path))?.kind == .folder }

    package static func isWritable(_ path: FilePath) -> Bool { access(path.cString, W_OK) == 0 }

    package static func isProgram(_ path: FilePath) -> Bool {
        access(path.cString, X_OK) == 0 && (try? status(of: path))?.kind == .file
    }

    /// The paths of everything in `folder`, in order of name.
    package static func contents(of folder: FilePath) throws(SystemError) -> [FilePath] {
        guard let stream = opendir(folder.cString) else { throw SystemError(code: errno, action: "read \(folder)") }
        defer { closedir(stream) }
        var names: [FilePath] = []
        errno = 0
        while let entry = readdir(stream) {
            // An entry ends with its name, which is shorter than the declared array.
            let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            names.append(FilePath(cString: start.assumingMemoryBound(to: CChar.self)))
            errno = 0
        }
        guard errno == 0 else { throw SystemError(code: errno, action: "read \(folder)") }
        let links: [FilePath] = [".", ".."]
        return names.filter { !links.contains($0) }.sorted().map { folder / $0 }
    }

    /// Creates `folder` and the folders above it, as far as they are missing. The umask applies to `mode`.
    package static func createFolder(_ folder: FilePath, mode: UInt32 = 0o777) throws(SystemError) {
        if isFolder(folder) { return }
        if folder.parent != folder, !exists(folder.parent) { try createFolder(folder.parent) }
        do {
            try systemCall("create the folder \(folder)") { mkdir(folder.cString, mode_t(mode)) }
        } catch  where error.isExistingFile && isFolder(folder) {
            // Another process made it first.
        }
    }

    /// Takes all rights away from the group and from others, where this user may. It opens nothing, so locks stay.
    package static func closeToOthers(_ path: FilePath) {
        guard let mode = try? status(of: path).permissions, mode & 0o077 != 0 else { return }
        chmod(path.cString, mode & 0o700)
    }

    /// Removes a file or an empty folder.
    package static func remove(_ path: FilePath) throws(SystemError) {
        try systemCall("remove \(path)") { Glibc.remove(path.cString) }
    }

    /// Renames `source`, and makes the new name durable.
    package static func move(_ source: FilePath, to target: FilePath, replacing: Bool) throws(SystemError) {
        try systemCall("write \(target)") {
            replacing
                ? rename(source.cString, target.cString) : whistle_rename_exclusively(source.cString, target.cString)
        }
        synchronizeFolder(target.parent)
    }

    /// Waits until the names in `folder` are on the disk, where the file system can tell.
    package static func synchronizeFolder(_ folder: FilePath) { try? File(reading: folder).synchronize() }
}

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
    /// When its bytes, name or dates last changed, in seconds since 1970. No program can set it.
    package let changed: Double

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
        changed = Double(status.st_ctim.tv_sec) + Double(status.st_ctim.tv_nsec) / 1e9
    }
}
