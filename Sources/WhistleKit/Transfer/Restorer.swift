import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

/// Imports a folder that an export wrote. No recording is decoded to its end, and nobody is notified.
struct Restorer: Sendable {
    private let folder: FilePath
    private let member: FileMember
    private let manifest: Manifest
    private var position: Int = 0
    private var occurrences: [String: Int] = [:]
    private var listed: Set<FilePath> = []

    /// Reads the manifest, and adds its genres.
    init(from folder: FilePath, as member: FileMember, _ details: WhistleDetails) throws {
        guard !details.isPrivate else {
            throw WhistleError.usage("an export says which of its whistles are private, so they cannot all be made so")
        }
        self.folder = folder
        self.member = member
        manifest = try Manifest(in: folder)
        let missing: [GenreName] = try member.store.read { [manifest] database in
            try manifest.genres.filter { try database.genre($0) == nil }
        }
        for name in missing { _ = try member.addGenre(name) }
    }

    var whistleCount: Int { manifest.whistleCount }

    /// A job for each of the next whistles; nil after the last.
    mutating func nextJobs(_ count: Int) -> [ImportJob]? {
        let indices: Range<Int> = (position..<whistleCount).prefix(count)
        position = indices.upperBound
        return indices.isEmpty ? nil : indices.map { job(at: $0) }
    }

    /// The files that no whistle so far has named. One may be a private recording, so none is imported unasked.
    var strays: [PassedOver] {
        FolderWalk([folder], store: member.store.path).files
            .filter { !listed.contains($0.path) && $0.path != folder / Manifest.fileName }
            .map {
                PassedOver(path: $0.path, reason: "it is not part of the export; name the file itself to import it")
            }
    }

    private mutating func job(at index: Int) -> ImportJob {
        do {
            let exported: ExportedWhistle = try manifest.whistle(at: index)
            listed.insert(folder / exported.audio.path)
            let whistle: RestoredWhistle = try RestoredWhistle(exported)
            let occurrence: Int = occurrences[whistle.uid, default: 0]
            occurrences[whistle.uid] = occurrence + 1
            let merger: WhistleMerger = WhistleMerger(exported: whistle, occurrence: occurrence, member: member)
            return ImportJob(path: folder / whistle.path) { [folder] in try merger.prepare(in: folder) }
        } catch {
            let reason: String = "whistle \(index + 1) of the export: \(WhistleError(error).message)"
            return ImportJob(decided: .failed(PassedOver(path: folder / Manifest.fileName, reason: reason)))
        }
    }
}
