import WhistleAudio
import WhistleSystem

/// Where takes wait until they are in the store: the first of three folders that can be written.
package struct TakeShelf: Sendable {
    private static let prefix: String = "take-"
    /// A WAV of this size holds a header and no sound.
    private static let emptySize: Int = 44

    private let folders: [FilePath]

    /// A new take, in a file that only its maker can read.
    package func begin(sampleRate: Int, isPrivate: Bool) throws -> Take {
        try inFirstFolder(ending: "wav", isPrivate: isPrivate) { try Take(at: $0, sampleRate: sampleRate) }
    }

    /// Keeps a copy of piped sound that could not be stored, and returns where.
    package func shelve(_ input: AudioInput, isPrivate: Bool) throws -> FilePath {
        try inFirstFolder(ending: "piped", isPrivate: isPrivate) { path in
            try StagedFile.write(path, replacing: false, permissions: 0o600) { copy, _ in
                try input.file.forEachBlock { try copy.write($0) }
            }
            return path
        }
    }

    /// The takes that never reached a store and that no running `record` holds.
    package func lostTakes() -> [FilePath] {
        folders.filter(isOwn).flatMap { (try? FileSystem.contents(of: $0)) ?? [] }.filter { path in
            guard path.name.description.hasPrefix(Self.prefix), let status = try? FileSystem.status(of: path),
                status.kind == .file, status.size > Self.emptySize
            else { return false }
            return (try? File(reading: path))?.tryLock() == true
        }
    }

    /// The lost take that `path` leads to, if it does.
    package func lostTake(at path: FilePath) -> LostTake? {
        lostTakes().first { $0.resolved == path.resolved }.map(LostTake.init)
    }

    private func inFirstFolder<Result>(ending: String, isPrivate: Bool, _ create: (FilePath) throws -> Result) throws
        -> Result
    {
        let now: CivilTime = Timestamp.now.local
        let name: String = "\(Self.prefix)\(now.dateText)-\(now.timeText.filter { $0 != ":" })-\(Random.hex(bytes: 2))"
        var failures: [String] = []
        for folder in folders {
            do {
                try FileSystem.createFolder(folder, mode: 0o700)
                guard isOwn(folder) else { throw WhistleError(.system, "\(folder) belongs to someone else") }
                return try create(folder / FilePath("\(name)\(isPrivate ? LostTake.privateMark : "").\(ending)"))
            } catch {
                failures.append(WhistleError(error).message)
            }
        }
        throw WhistleError(.system, "there is nowhere to keep a take: \(failures.joined(separator: "; "))")
    }

    private func isOwn(_ folder: FilePath) -> Bool {
        (try? FileSystem.status(of: folder))?.owner == CurrentProcess.userID
    }

    fileprivate init(environment: Environment, store: FilePath) {
        let own: FilePath = FilePath("whistle-takes-\(CurrentProcess.userID)")
        let state: FilePath? = environment.baseFolder("XDG_STATE_HOME", fallback: ".local/state")
        folders =
            [
                state.map { $0 / "whistle/takes" }, store.absolute.parent / own,
                (environment.path("TMPDIR") ?? "/var/tmp") / own,
            ]
            .compactMap { $0 }.withoutRepeats
    }
}

extension Whistler {
    package var takes: TakeShelf { TakeShelf(environment: environment, store: store.path) }
}
