import WhistleKit

struct Check: Command {
    static let declaration: Declaration = Declaration(
        name: "check", summary: "Verify the store and every recording",
        discussion: "It changes nothing. The exit code is 1 if it finds a problem.", examples: ["check"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        try context.warnOfMissingStore()
        let report: CheckReport = try ProgressBar.showing("Checking", on: context.console) {
            try context.storeFile().upkeep.check(progress: $0.update)
        }
        let whole: Text =
            "\("All is well:", .green) \(report.whistles.counting("whistle")), \(report.recordings.counting("recording"))."
        try context.console.present(report, records: report.problems.isEmpty ? [["ok"]] : report.problems.map { [$0] })
        { width in
            report.problems.isEmpty
                ? [whole] : report.problems.flatMap { Text($0).hanging(from: Text("✗ ", .red), width: width) }
        }
        guard !report.problems.isEmpty else { return }
        context.console.complain(
            WhistleError(
                .storeDamaged, "the store is damaged",
                remedy:
                    "Importing its file again mends a recording, and `whistle reindex` an index. Else use a backup, or `whistle export DIR`."
            ))
        throw Exit.failure
    }
}
