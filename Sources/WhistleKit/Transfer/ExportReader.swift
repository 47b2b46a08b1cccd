import WhistleModel
import WhistleSystem

/// Reads the whistles of a folder that an export wrote, one at a time.
struct ExportReader {
    private let folder: FilePath
    private let store: FilePath?
    private let manifest: Manifest
    private var unread: Range<Int>
    private var occurrences: [String: Int] = [:]
    private var listed: Set<FilePath> = []
    private var strays: ArraySlice<FilePath>?

    /// Reads the manifest, and adds its genres to the member's store.
    init(_ folder: FilePath, for member: any Member, _ details: WhistleDetails) throws {
        guard !details.isPrivate else {
            throw WhistleError.usage("an export says which of its whistles are private, so they cannot all be made so")
        }
        self.folder = folder
        store = (member as? FileMember)?.file.path
        manifest = try Manifest(in: folder)
        unread = 0..<manifest.whistleCount
        let known: Set<String> = Set(try member.genreNames().compactMap { try? GenreName($0).key })
        for name in manifest.genres where !known.contains(name.key) { _ = try member.addGenre(name) }
    }

    var whistleCount: Int { manifest.whistleCount }

    /// The whistles, and then the files that none of them has named.
    mutating func next() -> ImportItem? {
        if let index = unread.popFirst() { return item(at: index) }
        // One of these may be a private recording, so none is imported unasked.
        if strays == nil {
            listed.insert(folder / Manifest.fileName)
            strays = FolderWalk([folder], store: store).files.map(\.path).filter { !listed.contains($0) }[...]
        }
        let reason: String = "it is not part of the export; name the file itself to import it"
        return strays?.popFirst().map { .decided(.skipped(PassedOver(path: $0, reason: reason))) }
    }

    private mutating func item(at index: Int) -> ImportItem {
        do {
            let exported: ExportedWhistle = try manifest.whistle(at: index)
            listed.insert(folder / exported.audio.path)
            let whistle = try RestoredWhistle(exported, in: folder)
            defer { occurrences[whistle.uid, default: 0] += 1 }
            return .exported(whistle, occurrence: occurrences[whistle.uid] ?? 0)
        } catch {
            let reason: String = "whistle \(index + 1) of the export: \(WhistleError(error).message)"
            return .decided(.failed(PassedOver(path: folder / Manifest.fileName, reason: reason)))
        }
    }
}
