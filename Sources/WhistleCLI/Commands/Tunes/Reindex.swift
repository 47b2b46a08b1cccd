import WhistleKit

struct Reindex: Command {
    static let declaration: Declaration = Declaration(
        name: "reindex", summary: "Compute the melodies that are missing, outdated or damaged",
        discussion: "identify works without it, but has to compute them again each time.", examples: ["reindex"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let report: ReindexReport = try ProgressBar.showing("Listening", on: context.console) {
            try context.storeFile().upkeep.reindex(as: context.person, progress: $0.update)
        }
        try context.console.present(
            report, records: [[report.recordings, report.tunes]],
            saying: "Indexed \(report.recordings.counting("recording")) and \(report.tunes.counting("tune")).")
        for whistle in report.failed { context.console.note(failed: whistle) }
        if !report.failed.isEmpty { throw Exit.failure }
    }
}
