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
        let counts: [String] =
            [report.recordings.counting("recording"), report.tunes.counting("tune")]
            + (report.songs > 0 ? [report.songs.counting("song")] : [])
        try context.console.present(
            report, records: [[report.recordings, report.tunes]], saying: "Indexed \(counts.listed()).")
        for whistle in report.failed { context.console.note(failed: whistle) }
        for file in report.failedSongs { context.console.note(failed: file) }
        if !report.failed.isEmpty || !report.failedSongs.isEmpty { throw Exit.failure }
    }
}
