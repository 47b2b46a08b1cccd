import CSystem
import Glibc

/// An open file, pipe or terminal. It closes when the last reference to it goes.
package final class File: Sendable {
    package static let standardInput: File = File(borrowing: 0, name: "standard input")
    package static let standardOutput: File = File(borrowing: 1, name: "standard output")
    package static let standardError: File = File(borrowing: 2, name: "standard error")

    package let descriptor: Int32
    /// What error messages call this file.
    package let name: String
    private let isOwned: Bool

    package init(owning descriptor: Int32, name: String) {
        self.descriptor = descriptor
        self.name = name
        isOwned = true
    }

    package init(borrowing descriptor: Int32, name: String) {
        self.descriptor = descriptor
        self.name = name
        isOwned = false
    }

    /// Opens `path` for reading.
    package convenience init(reading path: FilePath) throws(SystemError) {
        try self.init(path, flags: O_RDONLY, mode: 0, verb: "read")
    }

    /// Opens a file or device that exists, for writing.
    package convenience init(writing path: FilePath) throws(SystemError) {
        try self.init(path, flags: O_WRONLY, mode: 0, verb: "write")
    }

    /// Creates `path` for reading and writing, and fails if it exists. The umask applies to `mode`.
    package convenience init(creating path: FilePath, mode: UInt32 = 0o666) throws(SystemError) {
        try self.init(path, flags: O_RDWR | O_CREAT | O_EXCL, mode: mode, verb: "create")
    }

    private convenience init(_ path: FilePath, flags: Int32, mode: UInt32, verb: String) throws(SystemError) {
        let descriptor: Int32 = try systemCall("\(verb) \(path)") {
            open(path.cString, flags | O_CLOEXEC | O_NOCTTY, mode_t(mode))
        }
        self.init(owning: descriptor, name: path.description)
    }

    deinit {
        if isOwned { close(descriptor) }
    }

    /// The two ends of a new pipe.
    package static func pipe() throws(SystemError) -> (reading: File, writing: File) {
        var ends: [Int32] = [-1, -1]
        try systemCall("create a pipe") { whistle_pipe(&ends) }
        return (File(owning: ends[0], name: "a pipe"), File(owning: ends[1], name: "a pipe"))
    }

    package func status() throws(SystemError) -> FileStatus {
        var status: stat = stat()
        try systemCall("examine \(name)") { fstat(descriptor, &status) }
        return FileStatus(status)
    }

    /// Waits until what was written is on the disk.
    package func synchronize() throws(SystemError) {
        try systemCall("write \(name)") { fsync(descriptor) }
    }

    package func truncate(to size: Int) throws(SystemError) {
        try systemCall("write \(name)") { ftruncate(descriptor, off_t(size)) }
    }

    package func seek(to offset: Int) throws(SystemError) {
        try systemCall("seek in \(name)") { lseek(descriptor, off_t(offset), SEEK_SET) }
    }

    /// Takes the file's advisory lock, unless another holds it. The lock ends when the file closes or the process dies.
    ///
    /// A file system without locks grants every request.
    package func tryLock() -> Bool { flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK }

    /// Sets the modification time, in seconds since 1970, where the file system allows it.
    package func setModified(_ seconds: Int) {
        let time: timespec = timespec(tv_sec: seconds, tv_nsec: 0)
        futimens(descriptor, [time, time])
    }
}
