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

    package static func pipe() throws(SystemError) -> (reading: File, writing: File) {
        var ends: [Int32] = [-1, -1]
        try systemCall("create a pipe") { whistle_pipe(&ends) }
        return (File(owning: ends[0], name: "a pipe"), File(owning: ends[1], name: "a pipe"))
    }

    package func status() throws(SystemError) -> FileStatus {
        var status = stat()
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
        let time = timespec(tv_sec: seconds, tv_nsec: 0)
        futimens(descriptor, [time, time])
    }

    /// Reads what is there, at most `count` bytes, waiting for the first. Empty means the end.
    package func read(upTo count: Int) throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = [UInt8](repeating: 0, count: count)
        let received: Int = try systemCall("read \(name)") { Glibc.read(descriptor, &bytes, count) }
        bytes.removeLast(count - received)
        return bytes
    }

    /// Reads `count` bytes from `offset`, or fewer at the end, without moving the file's position.
    package func read(_ count: Int, at offset: Int) throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = [UInt8](repeating: 0, count: count)
        var filled: Int = 0
        while filled < count {
            let received: Int = try systemCall("read \(name)") {
                bytes.withUnsafeMutableBytes {
                    pread(descriptor, $0.baseAddress?.advanced(by: filled), count - filled, off_t(offset + filled))
                }
            }
            if received == 0 { break }
            filled += received
        }
        bytes.removeLast(count - filled)
        return bytes
    }

    /// Reads to the end, or returns nil as soon as there are more than `limit` bytes.
    package func readToEnd(limit: Int) throws(SystemError) -> [UInt8]? {
        var bytes: [UInt8] = []
        while case let block = try read(upTo: 1 << 16), !block.isEmpty {
            bytes += block
            if bytes.count > limit { return nil }
        }
        return bytes
    }

    /// Hands the whole file to `body` in blocks, without moving the file's position.
    package func forEachBlock(_ body: ([UInt8]) throws -> Void) throws {
        var offset: Int = 0
        while case let block = try read(1 << 18, at: offset), !block.isEmpty {
            try body(block)
            offset += block.count
        }
    }

    /// Writes all of `bytes`, at `offset` if one is given.
    package func write(_ bytes: [UInt8], at offset: Int? = nil) throws(SystemError) {
        var written: Int = 0
        while written < bytes.count {
            do {
                written += try systemCall("write \(name)") {
                    bytes[written...].withUnsafeBytes { rest in
                        offset.map { pwrite(descriptor, rest.baseAddress, rest.count, off_t($0 + written)) }
                            ?? Glibc.write(descriptor, rest.baseAddress, rest.count)
                    }
                }
            } catch  where error.code == EAGAIN {
                _ = File.wait(toRead: [], toWrite: [self], timeout: nil)
            }
        }
    }

    package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

    /// Waits until one of `files` can be read or has ended, and returns those that have. Empty means time ran out.
    package static func waitForInput(on files: [File], timeout: Duration? = nil) -> [File] {
        wait(toRead: files, toWrite: [], timeout: timeout)
    }

    /// Lets a pipe hold `size` bytes, where the system allows it.
    package func enlargePipe(to size: Int) { whistle_set_pipe_size(descriptor, Int32(clamping: size)) }

    /// Makes this end of a pipe return at once where it would wait.
    package func stopBlocking() { _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK) }

    /// Writes to a pipe that does not block, and returns how many of `bytes` it took.
    package func writeWhatFits(_ bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
        do {
            return try systemCall("write \(name)") {
                bytes.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            }
        } catch  where error.code == EAGAIN {
            return 0
        }
    }

    /// Waits until one of `sources` has input or has ended, or one of `sinks` has room, and returns those that are
    /// ready. Empty means time ran out.
    package static func wait(toRead sources: [File], toWrite sinks: [File], timeout: Duration?) -> [File] {
        var requests: [pollfd] =
            sources.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
            + sinks.map { pollfd(fd: $0.descriptor, events: Int16(POLLOUT), revents: 0) }
        let milliseconds: Int32 = timeout.map { Int32(min(max($0 / .milliseconds(1), 0), 1e9).rounded(.up)) } ?? -1
        while poll(&requests, nfds_t(requests.count), milliseconds) < 0, errno == EINTR {}
        return zip(sources + sinks, requests).filter { $1.revents != 0 }.map(\.0)
    }
}

/// Files without a name, which nobody else can open and which leave nothing behind, even after a crash.
extension File {
    private var pathInProcess: String { "/proc/self/fd/\(descriptor)" }

    /// Nil if the folder cannot be written, or its file system has no such files. The umask applies to `mode`.
    convenience init?(unnamedIn folder: FilePath, mode: UInt32 = 0o600, name: String) {
        let descriptor: Int32 = whistle_open_unnamed(folder.cString, mode_t(mode))
        guard descriptor >= 0 else { return nil }
        self.init(owning: descriptor, name: name)
    }

    /// One in `TMPDIR`, else `/var/tmp` or `/tmp`, and in memory when none of those can be written.
    package static func scratch() throws(SystemError) -> File {
        let name: String = "a temporary file"
        for case let folder? in [getenv("TMPDIR").map { FilePath(cString: $0) }, "/var/tmp", "/tmp"] {
            if let file = File(unnamedIn: folder, name: name) { return file }
        }
        return File(owning: try systemCall("create \(name)", whistle_open_in_memory), name: name)
    }

    /// One that sets `size` bytes of the disk under `folder` aside for as long as it lives; nil if there is no room.
    package static func reserving(_ size: Int, in folder: FilePath) -> File? {
        guard let file = File(unnamedIn: folder, name: "reserved space") else { return nil }
        return (try? file.write([UInt8](repeating: 1, count: size))).map { file }
    }

    /// All of this file in a new `scratch()` file.
    package func scratchCopy() throws -> File {
        let copy = try File.scratch()
        try forEachBlock { try copy.write($0) }
        return copy
    }

    /// Whether this process may open the file again. One that it was handed, as under `sudo -u`, it may only use.
    package var canBeReopened: Bool { faccessat(AT_FDCWD, pathInProcess, R_OK, AT_EACCESS) == 0 }

    /// Gives a file that `canBeReopened` a name in the folder where it was made.
    func link(as path: FilePath) throws(SystemError) {
        try systemCall("write \(name)") { linkat(AT_FDCWD, pathInProcess, AT_FDCWD, path.cString, AT_SYMLINK_FOLLOW) }
    }
}
