import WhistleAudio
import WhistleKit
import WhistleSystem

struct AddSongs: Command {
    static let declaration: Declaration = Declaration(
        name: "songs add", summary: "Learn your own music, for identify to search",
        discussion: """
            The files stay where they are, and are never changed. It can be stopped at any time, and goes on from \
            there. If a file fails, the rest are kept and the exit code is 1.
            """,
        operands: [Operand("PATH", "Audio files, or folders to work through", count: .oneOrMore, completion: .files)],
        examples: ["songs add ~/Music"])

    private let paths: [FilePath]

    init(_ arguments: Arguments) { paths = arguments.operands }

    func run(in context: Context) throws {
        let report: SongReport = try ProgressBar.showing("Learning", on: context.console) {
            try context.storeFile().songLibrary.add(from: paths, progress: $0.updateWithTimeLeft)
        }
        try context.conclude(report, json: report, record: [report.added, report.updated])
    }
}

struct UpdateSongs: Command {
    static let declaration: Declaration = Declaration(
        name: "songs update", summary: "Catch up with the folders of music that were added",
        discussion: """
            It learns new and changed files, follows moved ones, and reports missing ones. Those still match: a drive \
            may only be unplugged.
            """,
        examples: ["songs update"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let report: SongReport = try ProgressBar.showing("Learning", on: context.console) {
            try context.storeFile().songLibrary.update(progress: $0.updateWithTimeLeft)
        }
        try context.conclude(
            report, json: report.adding(["moved": report.moved, "missing": report.missing]),
            record: [report.added, report.updated, report.moved, report.missing.count])
    }
}

struct ListSongs: Command {
    private static let search: Option = Option(
        "search", letter: "s", value: "WORDS", "With all these in the title, artist or album")

    static let declaration: Declaration = Declaration(
        name: "songs list", summary: "List the songs that were learnt", options: [search, .pageLimit, .all, .after],
        examples: ["songs list --search beatles"])

    private let wanted: LibraryPage<Song>

    init(_ arguments: Arguments) throws { wanted = try LibraryPage(arguments, search: Self.search) }

    func run(in context: Context) throws {
        let page: SongPage = try context.storeFile().songLibrary.songs(
            matching: wanted.search, after: wanted.after, limit: wanted.limit)
        let songs: [Song] = page.songs
        try context.console.present(
            page, records: songs.map { [$0.id, $0.title, $0.artist, $0.album, $0.path, $0.duration] }
        ) { width in
            Table.lines(
                [.init("SID", .number), .init("TIME", .number), .init("SONG")],
                songs.map { ["\($0.id, .bold)", Text($0.duration.clock), "\($0.fullTitle)  \($0.album ?? "", .dim)"] },
                width: width)
        }
        context.console.pointToNextPage(page.next)
        guard songs.isEmpty else { return }
        context.console.hint(
            wanted.search == nil ? "No songs yet. `whistle songs add ~/Music` learns yours." : "No songs match.")
    }
}

struct PlaySong: Command {
    static let declaration: Declaration = Declaration(
        name: "songs play", summary: "Play a song, to check a match by ear",
        discussion: "A server gives at most \(Int(Song.excerptSeconds)) seconds.",
        operands: [Operand("SID", "The song's id", completion: .stored(.songs))], options: [.at, .seconds],
        examples: ["songs play 12 --at 1:05"])

    private let id: Song.ID
    private let part: AudioPart

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        part = try arguments.audioPart()
    }

    func run(in context: Context) throws {
        let sound: (file: File, part: AudioPart) = try context.member().soundForPlaying(song: id, part: part)
        context.console.hint("Playing song \(id). Ctrl-C stops.")
        try WhistleError.about("play song \(id)") { try context.audio.playMusic(sound.file, part: sound.part) }
        try context.console.present(played: id)
    }
}

struct RemoveSongs: Command {
    static let declaration: Declaration = Declaration(
        name: "songs remove", summary: "Forget songs, and leave their files alone",
        discussion:
            "12 is an id, and ./12 a path. `songs update` leaves them out until they change or are added again.",
        operands: [Operand("SID|PATH", "The songs' ids, or one file or folder", count: .oneOrMore, completion: .files)],
        examples: ["songs remove 3 4", "songs remove ~/Music/Podcasts"])

    private let ids: [Song.ID]
    private let path: FilePath?

    init(_ arguments: Arguments) throws {
        let areIDs: Bool = arguments.words.allSatisfy(\.isDigits)
        guard areIDs || arguments.words.count == 1 else {
            throw WhistleError.usage("songs remove takes ids, or one path")
        }
        ids = areIDs ? try arguments.ids() : []
        path = areIDs ? nil : arguments.operands.first
    }

    func run(in context: Context) throws {
        let library: SongLibrary = try context.storeFile().songLibrary
        let songs: [Song] = try path.map(library.remove(under:)) ?? library.remove(ids)
        try context.console.present(
            ["removed": songs.map(\.id)], records: songs.map { [$0.id] },
            saying: "Forgot \(songs.count == 1 ? songs[0].fullTitle : songs.count.counting("song")).")
    }
}

extension Context {
    /// Says what learning came to, and fails if a file did.
    func conclude(_ report: SongReport, json: some Encodable, record: PipeRecord) throws {
        for file in report.warnings { console.warn("\(file.path): \(file.reason)") }
        if !console.wantsJSON {
            let known: Set<FilePath> = Set(report.known.map(\.path))
            console.noteEach(report.skipped.filter { !known.contains($0.path) }, as: "skipped", console.note(skipped:))
            for file in report.failed { console.note(failed: file) }
            console.noteEach(report.missing, as: "missing") { console.note("\("missing", .yellow) \($0.path)") }
            if report.added + report.updated + report.known.count + report.missing.count == 0 {
                console.note(
                    "No music was found. `whistle songs add` takes audio, and `whistle tunes add` written tunes.")
            }
        }
        try console.present(json, records: [record], saying: Text(report.summary))
        if !report.missing.isEmpty {
            console.hint("Missing songs still match. `whistle songs remove PATH` forgets them.")
        }
        if report.added + report.updated > report.moved {
            let isAnyWaiting: Bool =
                (try? member().page(of: .unsolved, after: nil, limit: 1))?.whistles.isEmpty == false
            console.hint(
                isAnyWaiting
                    ? "`whistle identify --unsolved` looks for the whistles that still wait for a name."
                    : "Now run `whistle identify`, and hum one of them.")
        }
        if !report.failed.isEmpty { throw Exit.failure }
    }
}

extension SongReport {
    fileprivate var summary: String {
        let counts: KeyValuePairs<String, Int> = [
            "updated": updated - moved, "moved": moved, "known already": known.count, "missing": missing.count,
            "failed": failed.count,
        ]
        let rest: [String] = counts.filter { $0.value > 0 }.map { "; \($1.grouped) \($0)" }
        return "Learnt \(added.counting("new song"))\(rest.joined())."
    }
}

extension CommandList {
    static var songCommands: [any Command.Type] {
        [AddSongs.self, UpdateSongs.self, ListSongs.self, PlaySong.self, RemoveSongs.self]
    }
}
