import WhistleSystem

extension Whistler {
    /// Lets `body` fill a file, and gives it the name `target` only when it is whole. It never replaces the store.
    ///
    /// A target that is a pipe or a device is written to, not replaced.
    package func write<Result>(to target: FilePath, replacing: Bool, _ body: (File) throws -> Result) throws -> Result {
        guard (try? FileSystem.status(of: target))?.kind != .special else {
            return try File(writing: target).receive(from: body)
        }
        return try stage(target, replacing: replacing) { file, _ in try body(file) }
    }

    func stage<Result>(
        _ target: FilePath, replacing: Bool, permissions: UInt32? = nil, _ body: (File, FilePath) throws -> Result
    ) throws -> Result {
        let exists: WhistleError = WhistleError(
            .conflict, "\(target) already exists", remedy: "Choose another name, or replace it with --force.")
        guard !store.isSameFile(as: target) else {
            throw WhistleError(.conflict, "\(target) is the store itself", remedy: "Choose another name.")
        }
        guard [nil, .file].contains((try? FileSystem.status(of: target))?.kind) else {
            throw WhistleError(.conflict, "\(target) is not a file", remedy: "Give the name of a file to write.")
        }
        guard replacing || !FileSystem.exists(target) else { throw exists }
        do {
            return try StagedFile.write(target.resolved ?? target, replacing: replacing, permissions: permissions, body)
        } catch let error as SystemError where error.isExistingFile {
            throw exists
        }
    }
}

extension File {
    /// Lets `body` fill a file that can seek, then copies that to this stream, which need not.
    package func receive<Result>(from body: (File) throws -> Result) throws -> Result {
        let scratch: File = try File.scratch()
        let result: Result = try body(scratch)
        try scratch.forEachBlock { try write($0) }
        return result
    }
}
