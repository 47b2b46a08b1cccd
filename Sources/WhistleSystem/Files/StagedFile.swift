import Synchronization

/// Writes a file beside its target and gives it that name at the end, so that the target is whole or untouched.
package enum StagedFile {
    private static let prefix: String = ".whistle-"
    private static let ending: String = "part"
    private static let sweptFolders: Mutex<Set<FilePath>> = Mutex([])

    /// Lets `body` fill a new file, then gives it the name `target`. Until then it has no name, so not even a kill
    /// leaves anything behind. On a file system that wants one, such as NFS or FAT, it has a hidden name, and what a
    /// kill leaves goes when another program writes in that folder.
    ///
    /// - Parameters:
    ///   - target: The name of the finished file.
    ///   - replacing: Whether a file that has that name gives way. If not, the error is `isExistingFile`.
    ///   - permissions: The most that the file allows; by default no more than the file that it replaces.
    ///   - body: Gets the new file.
    /// - Returns: What `body` returns.
    package static func write<Result>(
        _ target: FilePath, replacing: Bool, permissions: UInt32? = nil, _ body: (File) throws -> Result
    ) throws -> Result {
        if sweptFolders.withLock({ $0.insert(target.parent).inserted }) { sweep(target.parent) }
        let staging: FilePath = target.parent / FilePath("\(prefix)\(Random.hex(bytes: 6)).\(ending)")
        let mode: UInt32 = permissions ?? (try? FileSystem.status(of: target))?.permissions ?? 0o666
        let unnamed: File? = File(unnamedIn: target.parent, mode: mode, name: target.description)
            .flatMap { $0.canBeReopened ? $0 : nil }
        let file: File
        do throws(SystemError) {
            file = if let unnamed { unnamed } else { try File(creating: staging, mode: mode) }
        } catch {
            throw SystemError(code: error.code, action: "write \(target)")
        }
        _ = file.tryLock()
        let discard: @Sendable () -> Void = { try? FileSystem.remove(staging) }
        return try Interrupts.cleaningUp(with: discard) {
            let result: Result = try body(file)
            try file.synchronize()
            // A link cannot replace a file, and a rename can.
            try unnamed?.link(as: staging)
            try FileSystem.move(staging, to: target, replacing: replacing)
            return withExtendedLifetime(file) { result }
        }
    }

    /// Removes the staged files whose writers are gone. A writer takes its file's lock before it writes a byte.
    private static func sweep(_ folder: FilePath) {
        for path in (try? FileSystem.contents(of: folder)) ?? [] where isStaged(path) {
            guard let status = try? FileSystem.status(of: path, followingLinks: false), status.kind == .file,
                status.size > 0, (try? File(reading: path))?.tryLock() == true
            else { continue }
            try? FileSystem.remove(path)
        }
    }

    private static func isStaged(_ path: FilePath) -> Bool {
        guard path.name.bytes.starts(with: prefix.utf8), path.ending == ending else { return false }
        return [UInt8](hex: String(path.stem.dropFirst(prefix.count)))?.count == 6
    }
}
