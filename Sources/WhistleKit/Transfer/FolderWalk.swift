import WhistleModel
import WhistleSystem

/// The files under some paths, in order of name. Links are followed, and each folder is entered once.
///
/// Inside a folder, hidden files and `._` sidecars are passed over without a word.
struct FolderWalk {
    struct Found: Sendable {
        let path: FilePath
        /// The path that the person named, which is this one or a folder above it.
        let root: FilePath

        /// Something of the wrong kind is a failure if the person named it, and otherwise a skip.
        var wasNamed: Bool { path == root }
    }

    private(set) var files: [Found] = []
    /// The folders that `isBundle` chose, which are not entered.
    private(set) var bundles: [FilePath] = []
    private(set) var skipped: [PassedOver] = []
    private(set) var failed: [PassedOver] = []
    private var entered: Set<FileStatus.Identity> = []
    private let store: FileStatus.Identity?

    init(_ paths: [FilePath], store: FilePath?, isBundle: (FilePath) -> Bool = { _ in false }) {
        self.store = store.flatMap { try? FileSystem.status(of: $0) }?.identity
        var pending: [Found] = paths.reversed().map { Found(path: $0, root: $0) }
        while let next = pending.popLast() {
            do {
                pending += try visit(next, isBundle: isBundle).reversed().map { Found(path: $0, root: next.root) }
            } catch {
                failed.append(PassedOver(path: next.path, error: error))
            }
        }
    }

    /// Notes what `found` is, and returns its contents if it is a folder to enter.
    private mutating func visit(_ found: Found, isBundle: (FilePath) -> Bool) throws -> [FilePath] {
        let status: FileStatus = try FileSystem.status(of: found.path)
        if status.kind == .folder {
            guard entered.insert(status.identity).inserted else { return [] }
            guard isBundle(found.path) else { return try FileSystem.contents(of: found.path).filter { !$0.isHidden } }
            bundles.append(found.path)
        } else if status.identity == store {
            // Opening and closing the store's file would drop the locks that this process holds on it.
            skipped.append(PassedOver(path: found.path, reason: "it is the store itself"))
        } else if status.kind == .file || found.wasNamed {
            files.append(found)
        } else {
            skipped.append(PassedOver(path: found.path, reason: "it is a pipe, socket or device"))
        }
        return []
    }
}
