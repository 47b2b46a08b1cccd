import WhistleKit
import WhistleSystem

struct Export: Command {
    static let declaration: Declaration = Declaration(
        name: "export", summary: "Write all you can see as audio files and JSON",
        discussion: "import reads the folder back, into any store. To keep everything, use backup.",
        operands: [Operand("DIR", "A new or empty folder", completion: .files)],
        slipHint: "For one whistle as a playable file, use `whistle play-export ID`.", examples: ["export ~/whistles"])

    private let folder: FilePath

    init(_ arguments: Arguments) { folder = arguments.operands[0] }

    func run(in context: Context) throws {
        let console: Console = context.console
        let report: ExportReport = try ProgressBar.showing("Exporting", on: console) {
            try Exporter(member: context.member(), folder: folder).export(progress: $0.update)
        }
        try console.present(
            report, records: [[folder, report.whistles, report.suggestions]],
            saying:
                "Exported \(report.whistles.counting("whistle")) and \(report.suggestions.counting("suggestion")) to \(folder)."
        )
        try context.warnOfMissingStore()
        if report.private > 0 {
            console.warn("it holds \(report.private.counting("private whistle")) of yours")
        }
        console.note("An export leaves out \(report.leftOut.listed()). `whistle backup FILE` holds everything.")
        if folder.description.isDigits {
            console.hint("For one whistle as a playable file: whistle play-export \(folder)")
        }
        for whistle in report.failed { console.note(failed: whistle) }
        if !report.failed.isEmpty { throw Exit.failure }
    }
}
