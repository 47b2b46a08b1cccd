import WhistleKit
import WhistleSystem

struct AddTunes: Command {
    private static let starter: Option = Option("starter", "Add the built-in book of well-known melodies")

    static let declaration: Declaration = Declaration(
        name: "tunes add", summary: "Add MIDI and ABC tunes for identify to search",
        discussion: "It skips what is stored already. If a tune fails, the rest are kept and the exit code is 1.",
        operands: [Operand("PATH", "Files, or folders to work through", count: .any, completion: .files)],
        options: [starter],
        examples: ["tunes add --starter", "tunes add ~/tunebooks"])

    private let paths: [FilePath]
    private let addsStarter: Bool

    init(_ arguments: Arguments) throws {
        paths = arguments.operands
        addsStarter = arguments.has(Self.starter)
        guard addsStarter || !paths.isEmpty else { throw WhistleError.usage("tunes add needs a PATH, or --starter") }
    }

    func run(in context: Context) throws {
        let console: Console = context.console
        let report: TuneReport = try ProgressBar.showing("Reading", on: console) {
            try context.storeFile().tuneLibrary.add(from: paths, starter: addsStarter, progress: $0.update)
        }
        if !console.wantsJSON {
            for file in report.skipped { console.note(skipped: file) }
            for file in report.failed { console.note(failed: file) }
        }
        let rest: String = report.failed.isEmpty ? "" : "; \(report.failed.count.grouped) failed"
        try console.present(report, records: [[report.added]], saying: "Added \(report.added.counting("tune"))\(rest).")
        if !report.failed.isEmpty { throw Exit.failure }
    }
}
