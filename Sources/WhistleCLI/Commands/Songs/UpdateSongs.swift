import WhistleKit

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
