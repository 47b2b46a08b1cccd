import WhistleModel
import WhistleStore
import WhistleSystem

/// Which folders hold the owner's music, what in them is not music, and the charset of their old tags.
struct MusicRules: Sendable {
    /// Recycle bins, thumbnails, snapshots and the other folders of systems, NAS boxes and programs that synchronise.
    private static let systemNames: Set<FilePath> = Set(
        """
        $RECYCLE.BIN $Recycle.Bin RECYCLER RECYCLED #recycle @Recycle .recycle .Recycle.Bin .deleted @eaDir @tmp \
        .@__thumb .@__qini .@upload_cache .wdmc .thumbnails #snapshot @Recently-Snapshot .snapshot .snapshots .zfs \
        lost+found __MACOSX .AppleDouble .AppleDB .DS_Store .fseventsd .Spotlight-V100 .TemporaryItems \
        .DocumentRevisions-V100 .stversions .sync .SynologyWorkingDirectory .dropbox.cache .git .svn .hg .cache .local \
        .config .var .mozilla .steam .wine
        """.split(separator: " ").map { FilePath(String($0)) } + ["System Volume Information", "Network Trash Folder"])
    /// macOS's sidecars, the bins of Linux, macOS and Android, and files that are still being copied.
    private static let systemPrefixes: [String] = ["._", ".Trash", ".trash", ".pending-", ".syncthing."]

    let folders: [FilePath]
    private let folderSet: Set<FilePath>
    private let rules: [FilePath: [SongRule]]

    init(in database: Database) throws {
        folders = try database.songFolders()
        folderSet = Set(folders)
        rules = try database.songRules()
    }

    func has(_ kind: SongRule.Kind, at path: FilePath) -> Bool { !values(kind, at: path).isEmpty }

    /// The outermost added folder that is or holds `path`.
    func topFolder(of path: FilePath) -> FilePath? { path.lineage.last(where: folderSet.contains) }

    /// The name of the charset that was given for exactly this path.
    func encoding(at path: FilePath) -> FilePath? { values(.encoding, at: path).first }

    /// Whether a file that is not there may only be on a drive that is unplugged. That leaves an added folder missing,
    /// or empty where the drive is mounted.
    func mayBeUnplugged(_ path: FilePath) -> Bool {
        let holders: [FilePath] = path.lineage.filter(folderSet.contains)
        return (holders.isEmpty ? [path.parent] : holders).contains {
            (try? FileSystem.contents(of: $0))?.allSatisfy { $0.isHidden || Self.isSystems($0.name) } ?? true
        }
    }

    /// A test for the entries of `folder` that are not to be looked at.
    func leavesOut(in folder: FilePath) -> (FilePath) -> Bool {
        let patterns: [(pattern: FilePath, top: FilePath)] = (rules.isEmpty ? [] : folder.lineage).flatMap { top in
            values(.exclude, at: top).map { ($0, top) }
        }
        return { entry in
            Self.isSystems(entry.name) || has(.removed, at: entry)
                || patterns.contains { entry.isExcluded(by: $0.pattern, under: $0.top) }
        }
    }

    private static func isSystems(_ name: FilePath) -> Bool {
        systemNames.contains(name) || name.isHidden && systemPrefixes.contains { name.bytes.starts(with: $0.utf8) }
    }

    private func values(_ kind: SongRule.Kind, at path: FilePath) -> [FilePath] {
        rules[path]?.filter { $0.kind == kind }.map(\.value) ?? []
    }
}

extension FilePath {
    /// A pattern without a slash is for a name. One with a slash is for the end of a path in `top`, or for a whole one.
    fileprivate func isExcluded(by typed: FilePath, under top: FilePath) -> Bool {
        let pattern: FilePath = typed.parent == "." ? typed.name : typed.parent / typed.name
        if pattern == pattern.name { return name == pattern || name.fits(pattern) }
        if pattern.isAbsolute, self == pattern || fits(pattern) { return true }
        let inTop: FilePath = "/" / FilePath(bytes: bytes.dropFirst(top.parent.bytes.count))
        return inTop.fits("*" / FilePath(bytes: pattern.bytes.drop { $0 == UInt8(ascii: "/") }))
    }
}
