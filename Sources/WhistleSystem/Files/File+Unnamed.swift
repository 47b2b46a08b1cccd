import CSystem
import Glibc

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
        let copy: File = try File.scratch()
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
