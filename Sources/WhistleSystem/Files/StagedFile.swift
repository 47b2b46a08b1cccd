/// Writes a file beside its target and renames it at the end, so that the target is whole or untouched.
package enum StagedFile {
    /// Lets `body` fill a new file, then gives it the name `target`. A failure or an interrupt leaves nothing behind.
    ///
    /// - Parameters:
    ///   - target: The name of the finished file.
    ///   - replacing: Whether a file that has that name gives way. If not, the error is `isExistingFile`.
    ///   - permissions: The most that the file allows; by default no more than the file that it replaces.
    ///   - body: Gets the new file, and its path for libraries that open files themselves.
    /// - Returns: What `body` returns.
    package static func write<Result>(
        _ target: FilePath, replacing: Bool, permissions: UInt32? = nil, _ body: (File, FilePath) throws -> Result
    ) throws -> Result {
        let staging: FilePath = target.parent / FilePath(".whistle-\(Random.hex(bytes: 6)).part")
        let file: File
        do {
            file = try File(
                creating: staging, mode: permissions ?? (try? FileSystem.status(of: target))?.permissions ?? 0o666)
        } catch {
            throw SystemError(code: error.code, action: "write \(target)")
        }
        let discard: @Sendable () -> Void = { try? FileSystem.remove(staging) }
        return try Interrupts.cleaningUp(with: discard) {
            let result: Result = try body(file, staging)
            try file.synchronize()
            try FileSystem.move(staging, to: target, replacing: replacing)
            return result
        }
    }
}
