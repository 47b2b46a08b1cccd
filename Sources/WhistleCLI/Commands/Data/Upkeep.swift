import WhistleKit
import WhistleSystem

enum Backup: Command {
    static let declaration: Declaration = Declaration(
        name: "backup", summary: "Copy the whole store, while it is in use",
        discussion: "The copy is a store itself, with everyone's private whistles in it. Use it with --store.",
        operands: [Operand("FILE", "The copy", completion: .files)], options: [.force],
        examples: ["backup ~/whistle-backup.db"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let target: FilePath = arguments.operands[0]
        let size: Int = try context.storeFile().upkeep.backUp(to: target, replacing: arguments.has(.force))
        try context.warnOfMissingStore()
        try context.console.present(
            ["path": target, "bytes": size] as JSONObject, records: [[target, size]],
            saying: "Backed up to \(target) (\(size.byteSize)).")
    }
}

enum Check: Command {
    static let declaration: Declaration = Declaration(
        name: "check", summary: "Verify the store and every recording",
        discussion: "It changes nothing. The exit code is 1 if it finds a problem.", examples: ["check"])

    static func run(_ arguments: Arguments, in context: Context) throws {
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

enum Reindex: Command {
    static let declaration: Declaration = Declaration(
        name: "reindex", summary: "Compute the melodies that are missing, outdated or damaged",
        discussion: "identify works without it, but has to compute them again each time.", examples: ["reindex"])

    static func run(_ arguments: Arguments, in context: Context) throws {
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

enum Stats: Command {
    static let declaration: Declaration = Declaration(
        name: "stats", summary: "Show counts, best solvers and space used", examples: ["stats"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let statistics: Statistics = try context.member().statistics()
        try context.console.present(statistics, records: records(of: statistics)) { lines(of: statistics, width: $0) }
    }

    private static func records(of statistics: Statistics) -> [PipeRecord] {
        var records: [PipeRecord] = [
            ["whistles", statistics.whistles], ["solved", statistics.solved], ["solvedShare", statistics.solvedShare],
            ["suggestions", statistics.suggestions], ["tunes", statistics.tunes], ["duration", statistics.duration],
            ["audioBytes", statistics.audioBytes],
        ]
        for genre in statistics.genres { records.append(["genre", genre.name, genre.count, genre.solved]) }
        for solver in statistics.solvers { records.append(["solver", solver.name, solver.solved]) }
        return records
    }

    private static func lines(of statistics: Statistics, width: Int) -> [Text] {
        let totals: [Text] = [
            "\(statistics.whistles.counting("whistle"), .bold), \(statistics.solved.grouped) solved (\(statistics.solvedShare.percent))",
            "\(statistics.suggestions.counting("suggestion")), \(statistics.tunes.counting("written tune"))",
            "\(statistics.duration.clock) of sound in \(statistics.audioBytes.byteSize)",
        ]
        let solvers: [Text] = Table.lines(
            [("BEST SOLVERS", .flexible), ("SOLVED", .number)],
            statistics.solvers.map { [Text($0.name), Text($0.solved.grouped)] },
            width: width)
        let blocks: [[Text]] = [totals, Genres.table(statistics.genres.filter { $0.count > 0 }, width: width), solvers]
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }
}
