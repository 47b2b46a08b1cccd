import WhistleAudio
import WhistleKit
import WhistleSystem

enum AddSongs: Command {
    private static let encoding: Option = Option(
        "encoding", value: "NAME", "The charset of old tags, such as CP1251 or GBK; Windows-1252 by default")
    private static let exclude: Option = Option(
        "exclude", value: "PATTERN", "Leave out what has such a name or path; an empty one drops the earlier ones",
        repeats: true)

    static let declaration: Declaration = Declaration(
        name: "songs add", summary: "Learn your own music, for identify to search",
        discussion: """
            The files stay where they are, and are never changed. It can be stopped at any time, and goes on from \
            there. If a file fails, the rest are kept and the exit code is 1. Both options are remembered for the folder.
            """,
        operands: [Operand("PATH", "Audio files, folders or playlists", count: .oneOrMore, completion: .files)],
        options: [encoding, exclude],
        examples: ["songs add ~/Music --exclude Podcasts", "songs add ~/Music/Kino --encoding CP1251"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let patterns: [FilePath] = arguments.values[exclude.name] ?? []
        let charset: Charset? = try arguments.charset(encoding)
        let report: SongReport = try ProgressBar.showing("Learning", on: context.console) {
            try context.storeFile().songLibrary.add(
                from: arguments.operands, charset: charset, excluding: patterns, progress: $0.updateWithTimeLeft)
        }
        context.console.noteFiles(of: report)
        if charset != nil, !Tags.hasReader {
            context.console.warn("--encoding mends ID3v2 tags only with whistle-tags, of a build with the trait Tags")
        }
        try context.conclude(report, json: report, record: [report.added, report.updated])
    }
}

enum UpdateSongs: Command {
    private static let prune: Option = Option("prune", "Forget the missing songs, after showing them")
    private static let yes: Option = Option("yes", letter: "y", "Prune without asking; needed without a terminal")

    static let declaration: Declaration = Declaration(
        name: "songs update", summary: "Catch up with the folders of music that were added",
        discussion: """
            It learns new and changed files, follows moved and retagged ones, and reports missing ones, which still \
            match. An added folder that is gone or empty is never pruned: its drive may only be unplugged.
            """,
        options: [prune, yes], examples: ["songs update", "songs update --prune"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let prunes: Bool = arguments.has(prune)
        guard prunes || !arguments.has(yes) else { throw WhistleError.usage("--yes goes with --prune") }
        let library: SongLibrary = try context.storeFile().songLibrary
        let prompt: Prompt? = prunes ? try context.confirmer(of: "songs update --prune", unless: yes) : nil
        let report: SongReport = try ProgressBar.showing("Learning", on: context.console) {
            try library.update(progress: $0.updateWithTimeLeft)
        }
        context.console.noteFiles(of: report, showsMissing: !prunes)
        let json: JSONObject = report.adding(["moved": report.moved, "missing": report.missing])
        let record: PipeRecord = [report.added, report.updated, report.moved, report.missing.count]
        guard prunes else { return try context.conclude(report, json: json, record: record) }
        let pruned: [Song.ID] = try prune(report, from: library, asking: prompt, on: context.console)
        try context.conclude(report, json: json.adding(["pruned": pruned]), record: record, pruned: pruned.count)
    }

    private static func prune(
        _ report: SongReport, from library: SongLibrary, asking prompt: Prompt?, on console: Console
    )
        throws -> [Song.ID]
    {
        let ids: [Song.ID] = report.prunable.map(\.id)
        if !console.wantsJSON || prompt != nil {
            for song in report.prunable { console.note(missing: song.file) }
        }
        if report.missing.count > ids.count {
            let kept: String = (report.missing.count - ids.count).counting("song")
            console.note("Keeping \(kept) whose whole folder is away. `whistle songs remove PATH` forgets a folder.")
        }
        guard !ids.isEmpty else { return [] }
        try prompt?.confirm("Forget \(ids.count.counting("missing song"))?", otherwise: "No song was forgotten.")
        try library.prune(ids)
        return ids
    }
}

enum ListSongs: Command {
    private static let search: Option = Option(
        "search", letter: "s", value: "WORDS", "With all these in the title, artist, album or lyrics")

    static let declaration: Declaration = Declaration(
        name: "songs list", summary: "List the songs that were learnt",
        options: [search, .songArtist, .songYears, .pageLimit, .all, .after],
        examples: ["songs list --search beatles", "songs list --artist abba --year 1975-1979"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let words: SearchWords? = try arguments.text(search).map(SearchWords.init)
        let filter: SongFilter = try arguments.songFilter()
        let page: SongPage = try context.storeFile().songLibrary.songs(
            matching: words, filter: filter, after: arguments.id(.after), limit: arguments.pageSize())
        let wantsAll: Bool = words == nil && filter == .everything
        try context.console.present(
            page, records: page.songs.map(\.record),
            columns: [("SID", .number), ("TIME", .number), ("SONG", .flexible)],
            rows: page.songs.map {
                ["\($0.id, .bold)", Text($0.duration.clock), "\($0.fullTitle)  \($0.album ?? "", .dim)"]
            },
            ifEmpty: wantsAll ? "No songs yet. `whistle songs add ~/Music` learns yours." : "No songs match.")
        context.console.pointToNextPage(page.next)
    }
}

enum ShowSong: Command {
    static let declaration: Declaration = Declaration(
        name: "songs show", summary: "Show all that is known of a song", operands: [.song], examples: ["songs show 12"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Song.ID = try arguments.id()
        let detail: SongDetail = try context.storeFile().songLibrary.detail(of: id)
        let song: Song = detail.song
        let edited: String? = detail.edited.isEmpty ? nil : detail.edited.map(\.rawValue).joined(separator: " ")
        let record: PipeRecord =
            song.record + [song.names.year, song.names.genre, song.span?.start, edited, detail.lyrics?.text]
        let facts: KeyValuePairs<String, String?> = [
            "Artist": song.artist, "Album ": song.album, "Year  ": song.names.year?.description,
            "Genre ": song.names.genre, "Length": song.duration.clock,
            "File  ": "\(song.path)" + (song.span.map { ", from \($0.start.place)" } ?? ""), "Edited": edited,
        ]
        try context.console.present(detail, records: [record]) { width in
            var lines: [Text] = Text("Song \(song.id): \(song.title)", .bold).wrapped(to: width)
            for case (let label, let fact?) in facts {
                lines += Text(fact).hanging(from: Text(label + "  ", .dim), width: width)
            }
            if detail.lyrics != nil { lines.append("") }
            for line in detail.lyrics?.lines ?? [] {
                lines += Text(line.text).hanging(
                    from: Text(line.time.map { $0.place + "  " } ?? "", .dim), width: width)
            }
            return lines
        }
    }
}

enum EditSong: Command {
    private static let options: [Option] = SongNames.Field.allCases.map {
        Option(
            $0.rawValue, value: $0.rawValue.uppercased(),
            "Its \($0.rawValue)" + ($0 == .title ? "" : "; empty for none"))
    }

    static let declaration: Declaration = Declaration(
        name: "songs edit", summary: "Correct a song's names",
        discussion: "The file stays as it is, and no update undoes the correction.", operands: [.song],
        options: options,
        examples: ["songs edit 12 --artist Nena --year 1983"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Song.ID = try arguments.id()
        let texts: [(SongNames.Field, String?)] = Array(zip(SongNames.Field.allCases, options.map(arguments.text)))
        let edit = try SongEdit(Dictionary(uniqueKeysWithValues: texts).compactMapValues(\.self))
        guard !edit.fields.isEmpty else {
            throw WhistleError.usage(
                "there is nothing to change", remedy: "Give \(options.map(\.flag).listed(with: "or")).")
        }
        let song: Song = try context.storeFile().songLibrary.edit(id, edit)
        try context.console.present(song, records: [song.record], saying: "Song \(id, .bold) is \(song.fullTitle).")
    }
}

enum PlaySong: Command {
    static let declaration: Declaration = Declaration(
        name: "songs play", summary: "Play a song, to check a match by ear",
        discussion: "A server gives at most \(Int(Song.excerptSeconds)) seconds.",
        operands: [.song], options: [.at, .seconds],
        examples: ["songs play 12 --at 1:05"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Song.ID = try arguments.id()
        let part: AudioPart = try arguments.audioPart()
        let sound: (file: File, part: AudioPart) = try context.member().soundForPlaying(song: id, part: part)
        context.console.hint("Playing song \(id). Ctrl-C stops.")
        try WhistleError.about("play song \(id)") { try context.audio.playMusic(sound.file, part: sound.part) }
        try context.console.present(played: id)
    }
}

enum RemoveSongs: Command {
    static let declaration: Declaration = Declaration(
        name: "songs remove", summary: "Forget songs, and leave their files alone",
        discussion: "12 is an id, and ./12 a path. They stay out until they are named to `songs add`.",
        operands: [
            Operand("SID|PATH", "The songs' ids, or one file or folder", count: .oneOrMore, completion: .stored(.songs))
        ],
        examples: ["songs remove 3 4", "songs remove ~/Music/Podcasts"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let areIDs: Bool = arguments.words.allSatisfy(\.isDigits)
        guard areIDs || arguments.words.count == 1 else {
            throw WhistleError.usage("songs remove takes ids, or one path")
        }
        let library: SongLibrary = try context.storeFile().songLibrary
        let songs: [Song] = try areIDs ? library.remove(arguments.ids()) : library.remove(under: arguments.operands[0])
        try context.console.present(
            ["removed": songs.map(\.id)], records: songs.map { [$0.id] },
            saying: "Forgot \(songs.count == 1 ? songs[0].fullTitle : songs.count.counting("song")).")
    }
}

extension Song {
    fileprivate var record: PipeRecord { [id, title, artist, album, path, duration] }
}

extension Console {
    fileprivate func note(missing file: PassedOver) { note("\("missing", .yellow) \(file.path): \(file.reason)") }

    /// Says what went wrong with single files, and once for all of them what may be wrong with their names.
    fileprivate func noteFiles(of report: SongReport, showsMissing: Bool = true) {
        for file in report.warnings { warn("\(file.path): \(file.reason)") }
        if Tags.expectsReader, !Tags.hasReader, report.added + report.updated > 0 {
            warn("whistle-tags is not beside this program, so fewer tags are read. Install the two together.")
        }
        if let first = report.doubts.first {
            let reading: String = first.given.map { "is not valid \($0.name)" } ?? "was taken for Windows-1252"
            let roots: [String] = report.doubts.map(\.root.description.shellQuoted).withoutRepeats
            warn(
                "old text in \(report.doubts.count.counting("file")) \(reading), such as "
                    + "\(first.text.quoted). If that is wrong, name its charset, such as CP1251 or GBK:",
                command:
                    "whistle songs add --encoding NAME \(roots.count > 5 ? "PATH..." : roots.joined(separator: " "))")
        }
        guard !wantsJSON else { return }
        noteEach(report.skipped, as: "skipped", note(skipped:))
        for file in report.failed { note(failed: file) }
        if showsMissing { noteEach(report.missing, as: "missing", note(missing:)) }
        if report.added + report.updated + report.knownCount + report.missing.count == 0 {
            note("No music was found. `whistle songs add` takes audio, and `whistle tunes add` written tunes.")
        }
    }
}

extension Context {
    /// Says what learning came to, and fails if a file did.
    fileprivate func conclude(_ report: SongReport, json: some Encodable, record: PipeRecord, pruned: Int = 0) throws {
        let counts: KeyValuePairs<String, Int> = [
            "updated": report.updated - report.moved, "moved": report.moved, "known already": report.knownCount,
            "missing": report.missing.count - pruned, "forgotten": pruned, "failed": report.failed.count,
        ]
        let rest: String = counts.filter { $0.value > 0 }.map { "; \($1.grouped) \($0)" }.joined()
        try console.present(json, records: [record], saying: "Learnt \(report.added.counting("new song"))\(rest).")
        if report.prunable.count > pruned {
            console.hint("Missing songs still match. `whistle songs update --prune` forgets them.")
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
