import WhistleModel
import WhistleStore
import WhistleSystem

/// What an export wrote.
package struct ExportReport: Sendable, Encodable {
    package let path: FilePath
    let formatVersion: Int = Manifest.formatVersion
    package var whistles: Int = 0
    package var suggestions: Int = 0
    /// How many of the whistles are this person's private ones.
    package var `private`: Int = 0
    /// What an export never holds. It does not count private whistles, which would tell that there are some.
    package let leftOut: [String] = [
        "songs", "tunes", "invitations", "subscriptions", "notifications", "others' private whistles",
    ]
    package var failed: [FailedWhistle] = []
}

/// Writes all that a member can see into a new or empty folder, as audio files and one JSON file.
///
/// A whistle that is damaged in the store is reported, and the rest go on. From a file, what is left of its sound goes
/// into `damaged`, which makes this the way to rescue a store.
package struct Exporter {
    private let member: any Member
    private let folder: FilePath
    /// Those of the store if everyone may read that, and else for the person alone: the store's group may not be theirs.
    private let permissions: UInt32

    package init(member: any Member, folder: FilePath) {
        self.member = member
        self.folder = folder
        let store: UInt32 =
            (member as? FileMember).flatMap { try? FileSystem.status(of: $0.file.path) }?.permissions ?? 0
        permissions = store & 0o044 == 0o044 ? store & 0o666 | 0o600 : 0o600
    }

    package func export(progress: (Progress) -> Void) throws -> ExportReport {
        guard !FileSystem.exists(folder) || (try? FileSystem.contents(of: folder))?.isEmpty == true else {
            throw WhistleError(.conflict, "\(folder) exists and is not an empty folder", remedy: "Name a new folder.")
        }
        var report = ExportReport(path: folder)
        let ids: [Whistle.ID] = try census(failed: &report.failed)
        let head: JSONObject = ["formatVersion": Manifest.formatVersion, "genres": (try? member.genreNames()) ?? []]
        // Without this, a folder that was left half done would import as plain files, and private ones as public.
        try write(Manifest.fileName) { try $0.write(Manifest.Head(unfinished: true).jsonBytes()) }
        try createFolder(folder / "audio")
        try write(Manifest.fileName, replacing: true) { manifest in
            try manifest.write(head.jsonBytes().dropLast() + #","whistles":["#.utf8)
            for (index, id) in ids.enumerated() {
                do {
                    let whistle: ExportedWhistle = try export(id)
                    try manifest.write((report.whistles == 0 ? "\n" : ",\n").utf8 + whistle.jsonBytes())
                    report.whistles += 1
                    report.suggestions += whistle.suggestions?.count ?? 0
                    if whistle.private { report.private += 1 }
                } catch let error as WhistleError where [.storeDamaged, .badFile, .missingTool].contains(error.code) {
                    let rest: String = try salvage(id).map { "; what is left of its sound is in \($0)" } ?? ""
                    report.failed.append(FailedWhistle(id, error.saying(error.message + rest)))
                } catch let error as WhistleError where error.code == .notFound {
                    // It was deleted meanwhile.
                }
                progress(Progress(done: index + 1, total: ids.count))
            }
            try manifest.write("\n]}\n")
        }
        return report
    }

    /// The whistles to export, in order. A file is searched in ways that get past damage.
    private func census(failed: inout [FailedWhistle]) throws -> [Whistle.ID] {
        guard let local = member as? FileMember else {
            var ids: [Whistle.ID] = []
            try member.forEachBatch(of: WhistleQuery(), after: nil) { ids += $0.map(\.id) }
            return ids.sorted()
        }
        let found: (visible: [Whistle.ID], unreadable: [Whistle.ID]) = try local.store.read {
            try $0.census(for: local.person)
        }
        failed = found.unreadable.map { FailedWhistle($0, WhistleError(.storeDamaged, "its record cannot be read")) }
        return found.visible
    }

    private func export(_ id: Whistle.ID) throws -> ExportedWhistle {
        let detail: WhistleDetail = try member.detail(of: id)
        // A server gives the original, with its tags, to its author alone, and a limited link may not count as them.
        let isOwn: Bool = try member is FileMember || member.person.isNamed(detail.whistle.author)
        do {
            return try export(detail, getsOriginal: isOwn)
        } catch let error as WhistleError where isOwn && error.code == .forbidden {
            return try export(detail, getsOriginal: false)
        }
    }

    private func export(_ detail: WhistleDetail, getsOriginal: Bool) throws -> ExportedWhistle {
        let whistle: Whistle = detail.whistle
        let ending: FileEnding = getsOriginal ? detail.ending : FileEnding(stored: "flac")
        let path: FilePath = "audio" / FilePath("\(fileStem(for: whistle)).\(ending)")
        let sha256: [UInt8] = try write(path) { file in
            _ = try member.writeSound(
                of: whistle.id, as: getsOriginal ? .original : .converted(.flac), part: .whole, into: file)
            file.setModified((whistle.recorded ?? whistle.created).secondsSince1970)
            return try SHA256.hash(contentsOf: file)
        }
        return ExportedWhistle(detail, path: path, ending: ending, sha256: sha256)
    }

    /// Writes the bytes that can still be read, whatever else about the whistle cannot.
    private func salvage(_ id: Whistle.ID) throws -> FilePath? {
        guard let store = (member as? FileMember)?.store, let stored = try? store.read({ try $0.audio(ofWhistle: id) })
        else { return nil }
        let path: FilePath = "damaged" / FilePath("\(id).\(FileEnding(stored: stored.ending))")
        try write(path) { file in
            do { try store.stream(stored) { try file.write($0) } } catch is WhistleError {}
        }
        return folder / path
    }

    private func write<Result>(_ path: FilePath, replacing: Bool = false, _ body: (File) throws -> Result) throws
        -> Result
    {
        try createFolder((folder / path).parent)
        return try StagedFile.write(folder / path, replacing: replacing, permissions: permissions, body)
    }

    /// Whoever may read the files may enter the folder.
    private func createFolder(_ path: FilePath) throws {
        try FileSystem.createFolder(path, mode: permissions | (permissions & 0o444) >> 2)
    }

    /// The id and a few words to know it by, in characters that every file system takes: `12-take-five`.
    private func fileStem(for whistle: Whistle) -> String {
        let label: String = whistle.solution?.title ?? whistle.source.map { FilePath($0).stem } ?? whistle.comments
        let words: [Substring] = label.folded.prefix(40).split { !$0.isASCIILetterOrDigit }
        return ([whistle.id.description[...]] + words).joined(separator: "-")
    }
}
