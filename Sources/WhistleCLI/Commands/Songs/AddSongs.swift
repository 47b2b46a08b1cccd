import WhistleKit
import WhistleSystem

struct AddSongs: Command {
    static let declaration: Declaration = Declaration(
        name: "songs add", summary: "Learn your own music, for identify to search",
        discussion: """
            The files stay where they are, and are never changed. It can be stopped at any time, and goes on from \
            there. If a file fails, the rest are kept and the exit code is 1.
            """,
        operands: [Operand("PATH", "Audio files, or folders to work through", count: .oneOrMore, completion: .files)],
        examples: ["songs add ~/Music"])

    private let paths: [FilePath]

    init(_ arguments: Arguments) { paths = arguments.operands }

    func run(in context: Context) throws {
        let report: SongReport = try ProgressBar.showing("Learning", on: context.console) {
            try context.storeFile().songLibrary.add(from: paths, progress: $0.updateWithTimeLeft)
        }
        try context.conclude(report, json: report, record: [report.added, report.updated])
    }
}
