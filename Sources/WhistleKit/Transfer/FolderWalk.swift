import WhistleModel
import WhistleSystem

/// The files under some paths, in order of name. Links are followed, and each folder is entered once.
struct FolderWalk {
    struct Found: Sendable {
        let path: FilePath
        /// The path that the person named, which is this one or a folder above it.
        let root: FilePath
        let status: FileStatus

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

    /// - Parameter contents: What to visit in a folder; by default all but hidden files and `._` sidecars.
    init(
        _ paths: [FilePath], store: FilePath?, isBundle: (FilePath) -> Bool = { _ in false },
        contents: (FilePath) throws -> [FilePath] = { try FileSystem.contents(of: $0).filter { !$0.isHidden } }
    ) {
        self.store = store.flatMap { try? FileSystem.status(of: $0) }?.identity
        for root in paths {
            var pending: [FilePath] = [root]
            while let path = pending.popLast() {
                do {
                    let found = Found(path: path, root: root, status: try FileSystem.status(of: path))
                    if visit(found, isBundle: isBundle) { pending += try contents(path).reversed() }
                } catch {
                    failed.append(PassedOver(path: path, error: error))
                }
            }
        }
    }

    /// Notes what `found` is, and returns whether it is a folder to enter.
    private mutating func visit(_ found: Found, isBundle: (FilePath) -> Bool) -> Bool {
        let status: FileStatus = found.status
        if status.kind == .folder {
            guard entered.insert(status.identity).inserted else { return false }
            guard isBundle(found.path) else { return true }
            bundles.append(found.path)
        } else if status.identity == store {
            // Opening and closing the store's file would drop the locks that this process holds on it.
            skipped.append(PassedOver(path: found.path, reason: "it is the store itself"))
        } else if status.kind == .file || found.wasNamed {
            files.append(found)
        } else {
            skipped.append(PassedOver(path: found.path, reason: "it is a pipe, socket or device"))
        }
        return false
    }
}
