import Glibc

extension File {
    /// Whether this process may open the file again. One that it was handed, as under `sudo -u`, it may only use.
    package var canBeReopened: Bool { faccessat(AT_FDCWD, "/proc/self/fd/\(descriptor)", R_OK, AT_EACCESS) == 0 }

    /// All of the file in a new `scratch()` file.
    package func scratchCopy() throws -> File {
        let copy: File = try File.scratch()
        try forEachBlock { try copy.write($0) }
        return copy
    }
}
