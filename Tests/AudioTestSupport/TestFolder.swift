import Foundation

/// A private temporary folder, removed with all it holds when the last reference to it goes.
public final class TestFolder: Sendable {
    /// The folder's absolute path.
    public let path: String

    /// Makes a new, empty folder. Its name is short, because a socket's path must be.
    public init() throws {
        path = FileManager.default.temporaryDirectory.path + "/whistle-" + UUID().uuidString.prefix(13)
        try FileManager.default.createDirectory(
            atPath: path, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    /// The path of `name` in the folder.
    public subscript(name: String) -> String { "\(path)/\(name)" }

    /// Writes a file, and returns its path.
    @discardableResult
    public func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
        try Data(bytes).write(to: URL(fileURLWithPath: self[name]))
        return self[name]
    }

    /// A value for `PATH` that finds only these installed programs, and these shell scripts by name.
    public func searchPath(programs: [String], scripts: [String: String] = [:]) throws -> String {
        let folder = self["bin-\(UUID().uuidString)"]
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: false)
        for name in programs {
            guard let target = Programs.path(of: name) else {
                throw Programs.Failure(description: "\(name) is not installed")
            }
            try FileManager.default.createSymbolicLink(atPath: "\(folder)/\(name)", withDestinationPath: target)
        }
        for (name, body) in scripts {
            // Another program makes the copy: a script that a forking process has open for writing cannot be run.
            let draft = try write("#!/bin/sh\nPATH=/usr/bin:/bin\n\(body)\n".utf8, to: UUID().uuidString)
            try Programs.run("install", ["-m", "755", draft, "\(folder)/\(name)"])
        }
        return folder
    }
}
