import WhistleModel
import WhistleSystem

/// What a second try at storing some sound needs to know of the first.
package struct TakeNote: Sendable, Codable {
    package var details: WhistleDetails
    /// Where it was to go, if that was a server.
    package var server: ServerAddress?
    /// The same for every try, since a store may have taken the sound without our hearing of it.
    let key: IdempotencyKey
}

/// Where takes wait until they are in the store: the first of three folders that can be written.
package struct TakeShelf: Sendable {
    /// The end of a private take's name. The name is all that outlives a kill in the middle of a take.
    static let privateMark: String = "-private"

    private static let prefix: String = "take-"
    /// A WAV of this size holds a header and no sound.
    private static let emptySize: Int = 44
    private static let noteLimit: Int = 1 << 20

    private let folders: [FilePath]

    /// One of the folders is beside the store, if that is a file.
    package init(environment: Environment, store: FilePath?) {
        let own = FilePath("whistle-takes-\(CurrentProcess.userID)")
        let candidates: [FilePath?] = [
            environment.baseFolder("XDG_STATE_HOME", fallback: ".local/state").map { $0 / "whistle/takes" },
            store.map { $0.absolute.parent / own },
            (environment.path("TMPDIR") ?? "/var/tmp") / own,
        ]
        folders = candidates.compactMap { $0 }.withoutRepeats
    }

    /// A new take, in a file that only its maker can read.
    package func begin(sampleRate: Int, isPrivate: Bool) throws -> Take {
        try inFirstFolder(ending: "wav", isPrivate: isPrivate) { try Take(at: $0, sampleRate: sampleRate) }
    }

    /// Keeps a copy of sound that is in no file of its own, and returns where.
    package func shelve(_ input: AudioInput, isPrivate: Bool) throws -> FilePath {
        try inFirstFolder(ending: "piped", isPrivate: isPrivate) { path in
            try StagedFile.write(path, replacing: false, permissions: 0o600) { copy in
                try input.file.forEachBlock { try copy.write($0) }
            }
            return path
        }
    }

    /// The takes that never reached a store and that no running program holds.
    package func lostTakes() -> [FilePath] {
        folders.filter(isOwn).flatMap { (try? FileSystem.contents(of: $0)) ?? [] }.filter { path in
            guard path.name.description.hasPrefix(Self.prefix), let status = try? FileSystem.status(of: path),
                status.kind == .file, status.size > Self.emptySize
            else { return false }
            return (try? File(reading: path))?.tryLock() == true
        }
    }

    /// What was said about the sound at `path` when it was last to be stored.
    package func note(on path: FilePath) -> TakeNote? {
        notePaths(for: path).lazy.compactMap {
            try? TakeNote.decoded(fromJSON: File(reading: $0).readToEnd(limit: Self.noteLimit) ?? [])
        }.first
    }

    /// Keeps the note, if there is room. The sound is safe without it.
    func keep(_ note: TakeNote, on path: FilePath) {
        guard let name = noteName(for: path) else { return }
        try? inFirst(of: noteFolders) { folder in
            try StagedFile.write(folder / name, replacing: true, permissions: 0o600) { try $0.write(note.jsonBytes()) }
        }
    }

    func removeNote(on path: FilePath) { for note in notePaths(for: path) { try? FileSystem.remove(note) } }

    /// Where a note on the sound at `path` can be.
    func notePaths(for path: FilePath) -> [FilePath] {
        noteName(for: path).map { name in noteFolders.filter(isOwn).map { $0 / name } } ?? []
    }

    /// The name of the note on a file, which is another once the file has changed.
    private func noteName(for path: FilePath) -> FilePath? {
        guard let real = path.resolved, let status = try? FileSystem.status(of: real) else { return nil }
        return FilePath("\(SHA256.hash(real.bytes + " \(status.size) \(status.modified)".utf8).prefix(12).hex).json")
    }

    private func inFirstFolder<Result>(ending: String, isPrivate: Bool, _ create: (FilePath) throws -> Result) throws
        -> Result
    {
        let now: CivilTime = Timestamp.now.local
        let name: String = "\(Self.prefix)\(now.dateText)-\(now.timeText.filter { $0 != ":" })-\(Random.hex(bytes: 2))"
        return try inFirst(of: folders) {
            try create($0 / FilePath("\(name)\(isPrivate ? Self.privateMark : "").\(ending)"))
        }
    }

    private func inFirst<Result>(of folders: [FilePath], _ create: (FilePath) throws -> Result) throws -> Result {
        var failures: [String] = []
        for folder in folders {
            do {
                try FileSystem.createFolder(folder, mode: 0o700)
                guard isOwn(folder) else { throw WhistleError(.system, "\(folder) belongs to someone else") }
                return try create(folder)
            } catch {
                failures.append(WhistleError(error).message)
            }
        }
        throw WhistleError(.system, "there is nowhere to keep a take: \(failures.joined(separator: "; "))")
    }

    /// Beside the takes' own, which hold nothing but sound.
    private var noteFolders: [FilePath] { folders.map { FilePath(bytes: $0.bytes + "-notes".utf8) } }

    private func isOwn(_ folder: FilePath) -> Bool {
        (try? FileSystem.status(of: folder))?.owner == CurrentProcess.userID
    }
}
