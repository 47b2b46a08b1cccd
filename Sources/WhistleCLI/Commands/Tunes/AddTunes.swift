import WhistleAudio
import WhistleKit
import WhistleSystem

struct AddTunes: Command {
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

    private let paths: [FilePath]
    private let addsStarter: Bool
    private let charset: Charset?

    init(_ arguments: Arguments) throws {
        paths = arguments.operands
        addsStarter = arguments.has(Self.starter)
        charset = try arguments.text(Self.encoding).map { name in
            guard let charset = Charset(named: name) else {
                throw WhistleError.usage("\(name.quoted) is not an encoding", remedy: "`iconv -l` lists them.")
            }
            return charset
        }
        guard addsStarter || !paths.isEmpty else { throw WhistleError.usage("tunes add needs a PATH, or --starter") }
    }

    func run(in context: Context) throws {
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
        console.noteEach(report.warnings, as: "warnings") { warning in
            let remedy: String =
                warning.kind == .encoding ? ". If a title is wrong, add it again with --encoding NAME." : ""
            console.warn("\(warning.path): \(warning.reason)\(remedy)")
        }
        let mended: String = report.mended == 0 ? "" : "; \(report.mended.grouped) mended"
        let failed: String = report.failed.isEmpty ? "" : "; \(report.failed.count.grouped) failed"
        try console.present(
            report, records: [[report.added]], saying: "Added \(report.added.counting("tune"))\(mended)\(failed).")
        if !report.failed.isEmpty { throw Exit.failure }
    }
}
