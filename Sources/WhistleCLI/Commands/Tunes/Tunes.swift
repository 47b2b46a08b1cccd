import WhistleAudio
import WhistleEngine
import WhistleKit
import WhistleSystem

enum AddTunes: Command {
    private static let starter: Option = Option("starter", "Add the built-in book of well-known melodies")
    private static let encoding: Option = Option(
        "encoding", value: "NAME", "The charset of files that declare none, such as shift_jis; UTF-8 by default")

    static let declaration: Declaration = Declaration(
        name: "tunes add", summary: "Add written tunes for identify to search",
        discussion: """
            It reads MIDI, ABC, MusicXML, UltraStar and RTTTL. It skips what is stored already, and a file that is \
            added again mends its titles. If a tune fails, the rest are kept and the exit code is 1.
            """,
        operands: [Operand("PATH", "Files, or folders and archives to work through", count: .any, completion: .files)],
        options: [starter, encoding],
        examples: [
            "tunes add --starter", "tunes add ~/tunebooks ringtones.zip", "tunes add sakura.mid --encoding shift_jis",
        ])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let paths: [FilePath] = arguments.operands
        let addsStarter: Bool = arguments.has(starter)
        let charset: Charset? = try arguments.charset(encoding)
        guard addsStarter || !paths.isEmpty else { throw WhistleError.usage("tunes add needs a PATH, or --starter") }
        let console: Console = context.console
        let report: TuneReport = try ProgressBar.showing("Reading", on: console) {
            try context.location.path == nil
                ? context.host().sendTunes(from: paths, starter: addsStarter, charset: charset, progress: $0.update)
                : context.storeFile().tuneLibrary.add(
                    from: paths, starter: addsStarter, charset: charset, progress: $0.update)
        }
        if !console.wantsJSON {
            console.noteEach(report.skipped, as: "skipped", console.note(skipped:))
            console.noteEach(report.failed, as: "failed", console.note(failed:))
            if (report.skipped + report.failed).contains(where: { Music.isNamedLikeMusic($0.path) }) {
                console.note("Recordings are not written tunes: `whistle songs add` learns those.")
            }
        }
        console.noteEach(report.warnings.filter { $0.kind != .encoding }, as: "warnings") {
            console.warn("\($0.path): \($0.reason)")
        }
        let misread: [FilePath] = report.warnings.filter { $0.kind == .encoding }.map(\.path)
        if let first = misread.first {
            let others: String = misread.count > 1 ? " and \((misread.count - 1).counting("other file"))" : ""
            console.warn(
                "titles in \(first)\(others) are not valid \(charset?.name ?? "UTF-8"), or not in the charset that the file declares. "
                    + "The notes are kept; to mend the titles, add again with --encoding NAME, such as windows-1252.")
        }
        let mended: String = report.mended == 0 ? "" : "; \(report.mended.grouped) mended"
        let failed: String = report.failed.isEmpty ? "" : "; \(report.failed.count.grouped) failed"
        try console.present(
            report, records: [[report.added]], saying: "Added \(report.added.counting("tune"))\(mended)\(failed).")
        if !report.failed.isEmpty { throw Exit.failure }
    }
}

enum ListTunes: Command {
    private static let search: Option = Option(
        "search", letter: "s", value: "WORDS", "With all these in the title or file name")

    static let declaration: Declaration = Declaration(
        name: "tunes list", summary: "List the written tunes", options: [search, .pageLimit, .all, .after],
        examples: ["tunes list --search joy"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let words: SearchWords? = try arguments.text(search).map(SearchWords.init)
        let page: TunePage = try context.member().tunes(
            matching: words, after: arguments.id(.after), limit: arguments.pageSize())
        try context.console.present(
            page, records: page.tunes.map(\.record),
            columns: [("TID", .number), ("TIME", .number), ("TITLE", .flexible)],
            rows: page.tunes.map {
                ["\($0.id, .bold)", Text($0.duration.clock), "\($0.title)  \($0.source ?? "", .dim)"]
            },
            ifEmpty: words == nil ? "No tunes yet. `whistle tunes add --starter` adds some." : "No tunes match.")
        context.console.pointToNextPage(page.next)
    }
}

extension Tune {
    var record: PipeRecord { [id, title, source, duration] }
}

enum ShowTune: Command {
    static let declaration: Declaration = Declaration(
        name: "tunes show", summary: "Show a tune and its melody", operands: [.tune], examples: ["tunes show 3"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Tune.ID = try arguments.id()
        let detail: TuneDetail = try context.member().detail(ofTune: id)
        let tune: Tune = detail.tune
        let notes: [Note] = detail.notes
        try context.console.present(
            detail,
            records: [tune.record]
                + notes.map { [$0.pitch, $0.start.rounded(places: 4), $0.duration.rounded(places: 4)] }
        ) { width in
            let facts: [String?] = ["tune \(id)", tune.duration.clock, notes.count.counting("note"), tune.source]
            return Text(tune.title, .bold).wrapped(to: width)
                + Text(facts.compactMap { $0 }.joined(separator: " · "), .dim).wrapped(to: width) + [""]
                + Chart.melody(notes, width: width) + (detail.lyrics ?? []).flatMap { Text($0.text).wrapped(to: width) }
        }
    }
}

enum PlayTune: Command {
    private static let output: Option = Option(
        "output", letter: "o", value: "FILE", "Write it to a sound or MIDI file instead; - for stdout",
        completion: .files)

    static let declaration: Declaration = Declaration(
        name: "tunes play", summary: "Whistle a tune, to check a match by ear", operands: [.tune],
        options: [.at, .seconds, output, .force],
        examples: ["tunes play 3 --at 8", "tunes play 3 -o tune.wav", "tunes play 3 -o tune.mid"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Tune.ID = try arguments.id()
        let part: AudioPart = try arguments.audioPart()
        let output: FilePath? = try arguments.output(Self.output)
        guard let format = ExportFormat(suiting: output ?? "-") else {
            throw WhistleError.usage(
                "cannot tell the format from the file's name",
                remedy: "End it in \(ExportFormat.all.compactMap(\.ending).map { "." + $0 }.listed(with: "or")).")
        }
        let detail: TuneDetail = try context.member().detail(ofTune: id)
        func write(into file: File) throws -> Double {
            guard case .converted(let format) = format else {
                return try detail.writeMIDI(from: part.start, seconds: part.length, into: file)
            }
            return try detail.whistle(
                from: part.start, seconds: part.length, as: format, using: context.audio, into: file)
        }
        if let output { return try context.deliverAudio(to: output, format: format, write: write) }
        let sound = try File.scratch()
        _ = try write(into: sound)
        context.console.hint("Playing \(detail.tune.title). Ctrl-C stops.")
        try context.audio.play(sound, part: .whole)
        try context.console.present(played: id)
    }
}

enum RemoveTunes: Command {
    static let declaration: Declaration = Declaration(
        name: "tunes remove", summary: "Remove written tunes",
        discussion:
            "A path removes the tunes that came from there and that no other book holds, and leaves the files. "
            + "Write ./12 for a file named 12.",
        operands: [
            Operand("TID|PATH", "Ids, or files, folders and archives", count: .oneOrMore, completion: .stored(.tunes))
        ],
        examples: ["tunes remove 3 4", "tunes remove ringtones.zip"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        // An empty word is no id either, and as a path it would mean the present folder.
        func isPath(_ operand: FilePath) -> Bool { !operand.bytes.isEmpty && !operand.description.isDigits }
        let paths: [FilePath] = arguments.operands.filter(isPath)
        let ids: [Tune.ID] = try arguments.operands.filter { !isPath($0) }.map { try Tune.ID(typed: $0.description) }
        let (tunes, kept): ([Tune], Int) = try context.storeFile().tuneLibrary.remove(ids, from: paths)
        if kept > 0 { context.console.note("Kept \(kept.counting("tune")) that another book holds.") }
        try context.console.present(
            ["removed": tunes.map(\.id)], records: tunes.map { [$0.id] },
            saying: "Removed \(tunes.count == 1 ? tunes[0].title : tunes.count.counting("tune")).")
    }
}
