import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

extension SongLibrary {
    /// Learns the music in files, folders and playlists, and remembers the folders. A bad file costs only itself.
    ///
    /// - Parameters:
    ///   - charset: That of old tags under these paths, from now on.
    ///   - patterns: What to leave out of these folders from now on. An empty one drops those before it.
    package func add(
        from paths: [FilePath], charset: Charset? = nil, excluding patterns: [FilePath] = [],
        progress: (Progress) -> Void
    ) throws -> SongReport {
        var report = SongReport()
        let roots: [FilePath] = paths.flatMap { listed(by: $0.canonical, charset: charset, report: &report) }
            .withoutRepeats
        let present: [FilePath] = roots.filter(FileSystem.exists)
        if !present.isEmpty {
            try store.write { database in
                for root in present { try remember(root, charset: charset, patterns: patterns, in: database) }
            }
        }
        var scan = try SongScan(of: self, isAdding: true, report: report)
        try scan.learn(scan.changedFiles(under: roots), progress: progress)
        return scan.report
    }

    /// Goes over the folders and the single files that were added.
    package func update(progress: (Progress) -> Void) throws -> SongReport {
        var scan = try SongScan(of: self, isAdding: false)
        var files: [MusicFile] = scan.changedFiles(under: scan.rules.folders.filter { !FileSystem.lacks($0) })
        files += scan.changedFiles(under: scan.strays.filter { !FileSystem.lacks($0) && !scan.isLeftOut($0) })
        try scan.learn(files, progress: progress)
        scan.noteMissingSongs()
        return scan.report
    }

    /// Hears the files of these songs, whatever is known of them, and returns those that failed.
    func hearAgain(_ ids: Set<Song.ID>, progress: (Progress) -> Void) throws -> [PassedOver] {
        guard !ids.isEmpty else { return [] }
        var scan = try SongScan(of: self, isAdding: false)
        let paths: [FilePath] = try store.read { try ids.sorted().compactMap($0.knownSong) }.map(\.place.path)
        try scan.learn(scan.changedFiles(under: paths.withoutRepeats, mustBeHeard: true), progress: progress)
        return scan.report.failed
    }

    /// The files of a playlist, or else the path itself.
    private func listed(by path: FilePath, charset: Charset?, report: inout SongReport) -> [FilePath] {
        do {
            guard let entries = try Playlist.entries(of: path, charset: charset, audio: file.audio) else {
                return [path]
            }
            if entries.isEmpty {
                report.failed.append(PassedOver(path: path, reason: "it lists no file that is there"))
            }
            report.skipped += entries.filter(Playlist.isStream).map { PassedOver(path: $0, reason: "it is not a file") }
            return entries.filter { !Playlist.isStream($0) }.map(\.canonical)
        } catch {
            report.failed.append(PassedOver(path: path, error: error))
            return []
        }
    }

    private func remember(_ root: FilePath, charset: Charset?, patterns: [FilePath], in database: Database) throws {
        if let charset {
            try database.deleteRules(.encoding, at: root)
            try database.addRule(.encoding, FilePath(charset.name), at: root)
        }
        guard FileSystem.isFolder(root) else { return try database.addRule(.named, at: root) }
        try database.addSongFolder(root)
        try database.deleteRules(.removed, at: root)
        for pattern in patterns {
            try pattern == "" ? database.deleteRules(.exclude, at: root) : database.addRule(.exclude, pattern, at: root)
        }
    }
}

/// A file that a scan has come to.
struct MusicFile: Sendable {
    let found: FolderWalk.Found
    let folder: MusicFolder
    let stamp: FileStamp
    /// The songs that the store has at its path, and those that were removed from there.
    var known: [KnownSong]
    /// Whether the owner named the walk's root in this run.
    let isAdded: Bool
    let mustBeHeard: Bool

    var path: FilePath { found.path }

    var isUpToDate: Bool {
        !known.isEmpty
            && known.allSatisfy { song in
                let isRead: Bool =
                    song.file.stamp == stamp && song.file.reading.rawValue >= SongLearner.reading.rawValue
                return isRead && !song.isHeardByOlderMethod && !takesBack(song)
            }
    }

    /// Whether the file itself may have changed since the song was read from it.
    func differs(from song: KnownSong) -> Bool {
        let old: FileStamp = song.file.stamp
        let wasTouched: Bool = song.file.reading != .bytes && old.changed != stamp.changed
        return wasTouched || old.size != stamp.size || old.modified != stamp.modified
    }

    /// Whether the song was removed, and what was removed, or something in that, has now been named.
    func takesBack(_ song: KnownSong) -> Bool {
        guard isAdded, case .removed(let depth) = song.state else { return false }
        return path.depth - found.root.depth <= depth
    }

    func open() throws -> File {
        guard found.status.kind == .file else { throw WhistleError(.system, "it is a pipe, socket or device") }
        return try File(reading: path)
    }
}

/// One pass over the owner's music.
///
/// Each file is committed soon after it is read, and no lock is held in between. So a run that is stopped loses only the
/// songs that were under way, and others can write meanwhile.
private struct SongScan {
    private(set) var report: SongReport
    private(set) var rules: MusicRules
    private let library: SongLibrary
    private let isAdding: Bool
    /// By the paths of their files.
    private var known: [FilePath: [KnownSong]]
    private let omitted: [FilePath: OmittedFile]
    /// The known files that no walk has come to, and the others that one has.
    private var unvisited: Set<FilePath> = []
    private var newcomers: Set<FilePath> = []
    private var folders: [FilePath: MusicFolder] = [:]
    private var lost: LostSongs = LostSongs()
    /// What the walks did not enter: by the rules, and for an error.
    private var leftOut: Set<FilePath> = []
    private var unreachable: Set<FilePath> = []

    init(of library: SongLibrary, isAdding: Bool, report: SongReport = SongReport()) throws {
        self.library = library
        self.isAdding = isAdding
        self.report = report
        (rules, known, omitted) = try library.store.read {
            try (MusicRules(in: $0), $0.knownFiles(), $0.omittedFiles())
        }
        unvisited = Set(known.keys)
    }

    /// The files of songs that no walk has come to, though no error kept it from them.
    var strays: [FilePath] {
        unvisited.sorted().filter { path in
            known[path]?.contains { $0.id != nil } == true && !path.lineage.contains(where: unreachable.contains)
        }
    }

    func isLeftOut(_ path: FilePath) -> Bool {
        !rules.has(.named, at: path) && path.lineage.contains(where: leftOut.contains)
    }

    /// Walks `roots`, reports the files that are as they were, and returns the others. It opens none.
    mutating func changedFiles(under roots: [FilePath], mustBeHeard: Bool = false) -> [MusicFile] {
        let walk = FolderWalk(roots, store: library.store.path, contents: { try music(in: $0) })
        report.skipped += walk.skipped
        report.failed += walk.failed
        unreachable.formUnion(walk.failed.map(\.path))
        var changed: [MusicFile] = []
        for found in walk.files {
            let songs: [KnownSong]? = known[found.path]
            let isFirstVisit: Bool =
                songs == nil ? newcomers.insert(found.path).inserted : unvisited.remove(found.path) != nil
            guard isFirstVisit else { continue }
            let folder: MusicFolder = folder(at: found.path.parent)
            let file = MusicFile(
                found: found, folder: folder, stamp: folder.stamp(of: found), known: songs ?? [],
                isAdded: isAdding, mustBeHeard: mustBeHeard)
            let isRetried: Bool = mustBeHeard || isAdding && found.wasNamed
            if file.isUpToDate, !mustBeHeard {
                noteUnchanged(file)
            } else if let verdict = omitted[found.path], verdict.stamp == file.stamp, !isRetried {
                if let reason = verdict.reason { report.failed.append(PassedOver(path: found.path, reason: reason)) }
            } else {
                changed.append(file)
            }
        }
        return changed
    }

    /// Follows the songs that have moved to these files, and then reads the files.
    mutating func learn(_ changed: [MusicFile], progress: (Progress) -> Void) throws {
        guard !changed.isEmpty else { return }
        let files: [MusicFile] = try followMoves(to: changed, progress: progress)
        lost = try library.store.read { try LostSongs(among: unvisited.flatMap { known[$0] ?? [] }, in: $0) }
        let audio: AudioTools = library.file.audio
        var done: Int = 0
        progress(Progress(done: done, total: files.count))
        try Pipeline.run(files, window: 4 * Threads.coreCount) {
            ($0, SongLearner(audio: audio, file: $0).examine())
        } consume: { batch in
            let outcomes: [(MusicFile, SongLearner.Outcome)] = try batch.map { try ($0, findingLost(in: $1)) }
            report = try library.store.write { [report] database in
                try outcomes.reduce(into: report) { try $0.commit($1.1, of: $1.0, to: database) }
            }
            done += batch.count
            progress(Progress(done: done, total: files.count))
        }
    }

    mutating func noteMissingSongs() {
        var isUnplugged: [FilePath: Bool] = [:]
        for path in strays {
            let isGone: Bool = FileSystem.lacks(path)
            let isKept: Bool = isGone && (isUnplugged[path.parent] ?? rules.mayBeUnplugged(path))
            if isGone { isUnplugged[path.parent] = isKept }
            for id in known[path]?.compactMap(\.id) ?? [] where isGone || isLeftOut(path) {
                let file = PassedOver(
                    path: path, reason: "the file of song \(id) is \(isGone ? "not there" : "left out")")
                report.missing.append(file)
                if !isKept { report.prunable.append((id, file)) }
            }
        }
    }

    /// Gives a new song the id of the lost one that it is.
    private mutating func findingLost(in outcome: SongLearner.Outcome) throws -> SongLearner.Outcome {
        guard case .read(var findings) = outcome, findings.tracks.count == 1, findings.tracks[0].id == nil,
            let sound = findings.tracks[0].sound, let song = try library.store.read({ try lost.claim(sound, in: $0) })
        else { return outcome }
        findings.tracks[0].id = song.id
        unvisited.remove(song.path)
        report.moved += 1
        return .read(findings)
    }

    /// The entries of a folder that a walk is to visit.
    private mutating func music(in path: FilePath) throws -> [FilePath] {
        let entries: [FilePath] = try FileSystem.contents(of: path)
        let isMarked: Bool = entries.contains(path / ".nomedia") && !rules.folders.contains(path)
        if isMarked { leftOut.insert(path) }
        return isMarked ? [] : enter(path, entries: entries).entries
    }

    private mutating func enter(_ path: FilePath, entries: [FilePath]) -> MusicFolder {
        let leavesOut: (FilePath) -> Bool = rules.leavesOut(in: path)
        let folder = MusicFolder(path, entries: entries.filter { !leavesOut($0) }, rules: rules)
        if folder.entries.count < entries.count { leftOut.formUnion(entries.filter(leavesOut)) }
        folders[path] = folder
        return folder
    }

    /// The folder of a file, which no walk has entered if the file was named by itself.
    private mutating func folder(at path: FilePath) -> MusicFolder {
        folders[path] ?? enter(path, entries: (try? FileSystem.contents(of: path)) ?? [])
    }

    private mutating func noteUnchanged(_ file: MusicFile) {
        report.knownCount += file.known.count { $0.id != nil }
        guard isAdding else { return }
        let ids: [String] = file.known.compactMap { $0.id?.description }
        if ids.isEmpty { return report.skipped.append(PassedOver(path: file.path, reason: SongReport.wasRemoved)) }
        let songs: String = "\(ids.count == 1 ? "song" : "songs") \(ids.listed())"
        report.known.append(PassedOver(path: file.path, reason: "already learnt as \(songs)"))
    }

    /// Returns the files that are still to be read, with the songs that they hold now.
    private mutating func followMoves(to files: [MusicFile], progress: (Progress) -> Void) throws -> [MusicFile] {
        let candidates: [MusicFile] = files.filter { $0.known.first.map($0.differs) ?? true }
        guard !candidates.isEmpty else { return files }
        let changed = Set(candidates.map(\.path))
        let vacated: [FilePath: KnownSong] = known.compactMapValues(\.first).filter {
            changed.contains($0.key) || unvisited.contains($0.key) && FileSystem.lacks($0.key)
        }
        guard !vacated.isEmpty else { return files }
        let moves = SongMoves(of: vacated, among: candidates, audio: library.file.audio, progress: progress)
        guard !moves.targets.isEmpty else { return files }
        (report.moved, known, rules) = try library.store.write { [known, rules] database in
            try (
                moves.commit(known: known, rules: rules, to: database), database.knownFiles(), MusicRules(in: database)
            )
        }
        return files.compactMap { file in
            var followed: MusicFile = file
            followed.known = known[file.path] ?? []
            let folders: [FilePath] = file.path.lineage.filter { $0.isInside(file.found.root) }
            return followed.known.isEmpty && folders.contains { rules.has(.removed, at: $0) } ? nil : followed
        }
    }
}

extension Database {
    fileprivate func knownFiles() throws -> [FilePath: [KnownSong]] {
        Dictionary(grouping: try knownSongs(), by: \.place.path)
    }
}

/// What became of the files that were to be learnt.
package struct SongReport: Sendable, Encodable {
    /// A text in a file's tags whose charset the owner has not given, or that is not valid in the one given.
    package struct Doubt: Sendable {
        /// What was added: the file, or a folder above it.
        package let root: FilePath
        package let text: String
        package let given: Charset?
    }

    static let needsTagReader: String = "reading cue sheets needs whistle-tags, of a build with the package trait Tags"
    fileprivate static let wasRemoved: String = "it was removed, and comes back when it is named by itself"

    package var added: Int = 0
    /// The songs whose files were read again.
    package var updated: Int = 0
    package var skipped: [PassedOver] = []
    package var failed: [PassedOver] = []

    /// The songs that were followed to another place.
    package var moved: Int = 0
    /// The songs that were up to date.
    package var knownCount: Int = 0
    /// Their files, if those were being added.
    package var known: [PassedOver] = []
    /// The songs whose files are gone or left out. They are kept, since a drive may only be unplugged.
    package var missing: [PassedOver] = []
    /// Those of `missing` that are on no unplugged drive.
    package var prunable: [(id: Song.ID, file: PassedOver)] = []
    /// The files that were learnt, though some of their sound may be lost or something beside them is of no use.
    package var warnings: [PassedOver] = []
    package var doubts: [Doubt] = []

    package func encode(to encoder: any Encoder) throws {
        let object: JSONObject = ["added": added, "updated": updated, "skipped": skipped + known, "failed": failed]
        try object.encode(to: encoder)
    }

    fileprivate mutating func commit(_ outcome: SongLearner.Outcome, of file: MusicFile, to database: Database) throws {
        switch outcome {
        case .read(let findings): try commit(findings, of: file, to: database)
        case .omitted(let verdict, let complaint):
            try database.omit(verdict, at: file.path)
            if let complaint { failed.append(PassedOver(path: file.path, reason: complaint)) }
        case .failed(let reason): failed.append(PassedOver(path: file.path, reason: reason))
        }
    }

    private mutating func commit(_ findings: SongLearner.Findings, of file: MusicFile, to database: Database) throws {
        let kept: [Song.ID] = findings.tracks.compactMap(\.id)
        for song in file.known where song.id.map(kept.contains) != true { try database.delete(song) }
        try database.omit(nil, at: file.path)
        for track in findings.tracks {
            let place = SongPlace(path: file.path, span: track.span)
            if let depth = track.removalDepth {
                try database.noteRemoval(at: place, file: findings.record, depth: depth)
                continue
            }
            let isNew: Bool = try database.store(
                track.id, at: place, file: findings.record, names: track.names, lyrics: track.lyrics, sound: track.sound
            )
            if isNew { added += 1 } else { updated += 1 }
        }
        warnings += findings.warnings.filter { $0.path == file.path || !warnings.contains($0) }
        if findings.tracks.allSatisfy({ $0.removalDepth != nil }) {
            if file.isAdded, !findings.tracks.isEmpty {
                skipped.append(PassedOver(path: file.path, reason: Self.wasRemoved))
            }
        } else if let text = findings.doubtful {
            doubts.append(Doubt(root: file.found.root, text: text, given: file.folder.charset(of: file.path)))
        }
    }
}
