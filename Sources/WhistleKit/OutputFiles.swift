import WhistleModel
import WhistleSystem

/// Writes the files that a person asks for: whole or not at all, and never over the store.
package struct OutputFiles: Sendable {
    private let store: FilePath?

    package init(sparing store: FilePath?) { self.store = store }

    /// Lets `body` fill a file, and gives it the name `target` only when it is whole.
    ///
    /// A target that is a pipe or a device is written to, not replaced.
    package func write<Result>(to target: FilePath, replacing: Bool, _ body: (File) throws -> Result) throws -> Result {
        guard (try? FileSystem.status(of: target))?.kind != .special else {
            return try File(writing: target).receive(from: body)
        }
        return try stage(target, replacing: replacing, body)
    }

    func stage<Result>(
        _ target: FilePath, replacing: Bool, permissions: UInt32? = nil, _ body: (File) throws -> Result
    ) throws -> Result {
        let exists = WhistleError(.conflict, "\(target) already exists", remedy: .replaceFile)
        let found: FileStatus? = try? FileSystem.status(of: target)
        if let found, let store, found.identity == (try? FileSystem.status(of: store))?.identity {
            throw WhistleError(.conflict, "\(target) is the store itself", remedy: "Choose another name.")
        }
        guard found == nil || found?.kind == .file else {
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
        let scratch = try File.scratch()
        let result: Result = try body(scratch)
        try scratch.forEachBlock { try write($0) }
        return result
    }
}
