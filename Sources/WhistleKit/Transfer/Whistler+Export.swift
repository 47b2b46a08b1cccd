import WhistleSystem

/// What `export` wrote.
package struct ExportReport: Sendable, JSONRepresentable {
    /// What an export never holds. It does not count private whistles, which would tell that there are some.
    package static let leftOut: [String] = [
        "tunes", "invitations", "subscriptions", "notifications", "others' private whistles",
    ]

    package let path: FilePath
    package var whistles: Int = 0
    package var suggestions: Int = 0
    /// How many of the whistles are this person's private ones.
    package var privateWhistles: Int = 0
    package var failed: [FailedWhistle] = []

    package var json: JSON {
        .object([
            "path": path, "formatVersion": Manifest.formatVersion, "whistles": whistles, "suggestions": suggestions,
            "private": privateWhistles, "leftOut": Self.leftOut, "failed": failed,
        ])
    }
}

extension Whistler {
    /// Writes all that this person can see into a new or empty folder, as audio files and one JSON file.
    ///
    /// A whistle that is damaged in the store is reported, what is left of its sound goes into `damaged`, and the rest
    /// go on. That makes this the way to rescue a damaged store.
    package func export(to folder: FilePath, progress: (Progress) -> Void) throws -> ExportReport {
        guard !FileSystem.exists(folder) || (try? FileSystem.contents(of: folder))?.isEmpty == true else {
            throw WhistleError(.conflict, "\(folder) exists and is not an empty folder", remedy: "Name a new folder.")
        }
        let (ids, unreadable): ([Whistle.ID], [Whistle.ID]) = try store.read { try $0.census(for: person) }
        let opening: JSON = .object(["formatVersion": Manifest.formatVersion, "genres": (try? genreNames()) ?? []])
        try FileSystem.createFolder(folder / "audio")
        try StagedFile.write(folder / Manifest.fileName, replacing: false) { file, _ in
            try file.write(Manifest.unfinished.bytes)
        }
        return try StagedFile.write(folder / Manifest.fileName, replacing: true) { manifest, _ in
            var report: ExportReport = ExportReport(path: folder)
            report.failed = unreadable.map {
                FailedWhistle($0, WhistleError(.storeDamaged, "its record cannot be read"))
            }
            try manifest.write(opening.bytes.dropLast() + #","whistles":["#.utf8)
            for (index, id) in ids.enumerated() {
                do {
                    let (json, whistle): (JSON, Whistle) = try export(id, to: folder)
                    try manifest.write((report.whistles == 0 ? "\n" : ",\n").utf8 + json.bytes)
                    report.whistles += 1
                    report.suggestions += whistle.suggestionCount
                    if whistle.isPrivate { report.privateWhistles += 1 }
                } catch let error as WhistleError where error.code == .storeDamaged {
                    let rest: String =
                        try salvage(id, to: folder).map { "; what is left of its sound is in \($0)" } ?? ""
                    report.failed.append(FailedWhistle(id, WhistleError(error.code, error.message + rest)))
                } catch let error as WhistleError where error.code == .notFound {
                    // It was deleted meanwhile.
                }
                progress(Progress(done: index + 1, total: ids.count))
            }
            try manifest.write("\n]}\n")
            return report
        }
    }

    /// Writes the bytes that can still be read, whatever else about the whistle cannot.
    private func salvage(_ id: Whistle.ID, to folder: FilePath) throws -> FilePath? {
        guard let stored = try? store.read({ try $0.audio(ofWhistle: id) }) else { return nil }
        let path: FilePath = folder / "damaged" / FilePath("\(id).\(stored.ending)")
        try FileSystem.createFolder(path.parent)
        try StagedFile.write(path, replacing: false) { file, _ in
            do { try store.stream(stored) { try file.write($0) } } catch is WhistleError {}
        }
        return path
    }

    private func export(_ id: Whistle.ID, to folder: FilePath) throws -> (json: JSON, whistle: Whistle) {
        let (detail, sound): (WhistleDetail, Playable) = (try detail(of: id), try playable(id))
        let path: FilePath = "audio" / FilePath("\(fileStem(for: detail.whistle)).\(sound.originalEnding)")
        try StagedFile.write(folder / path, replacing: false) { file, _ in
            _ = try sound.write(as: .original, into: file)
            file.setModified((detail.whistle.recorded ?? detail.whistle.created).secondsSince1970)
        }
        return (ExportedWhistle.json(of: detail, audio: sound.stored, at: path), detail.whistle)
    }

    /// The id and a few words to know it by, in characters that every file system takes: `12-take-five`.
    private func fileStem(for whistle: Whistle) -> String {
        let label: String = whistle.solution?.title ?? whistle.source.map { FilePath($0).stem } ?? whistle.comments
        let words: [Substring] = label.folded.prefix(40).split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
        return ([whistle.id.description[...]] + words).joined(separator: "-")
    }
}
