import WhistleKit
import WhistleSystem

struct Import: Command {
    static let declaration: Declaration = Declaration(
        name: "import", summary: "Import audio files, folders, or an export",
        discussion: """
            It goes by content, keeps each file's name and date, and skips what you have already, so running it again \
            adds only what is missing. If a file fails, the rest are kept and the exit code is 1.
            """,
        operands: [Operand("PATH", "Files, or folders to work through", count: .oneOrMore, completion: .files)],
        options: [.genre, .comments, .isPrivate], examples: ["import ~/Recordings --genre pop"])

    private let paths: [FilePath]
    private let details: WhistleDetails

    init(_ arguments: Arguments) throws { (paths, details) = (arguments.operands, try arguments.whistleDetails()) }

    func run(in context: Context) throws {
        let console: Console = context.console
        var (imported, skipped, failed): ([JSON], [PassedOver], [PassedOver]) = ([], [], [])
        try ProgressBar.showing("Importing", on: console) { bar in
            try context.whistler().importFiles(paths, details) { outcome, progress in
                switch outcome {
                case .imported(let recorded, let path):
                    imported.append(
                        console.wantsJSON
                            ? recorded.whistle.json.adding(["path": path, "warnings": recorded.warnings]) : .null)
                case .skipped(let file): skipped.append(file)
                case .failed(let file): failed.append(file)
                }
                if !console.wantsJSON {
                    bar.clear()
                    report(outcome, on: console)
                }
                bar.update(progress)
            }
        }
        if console.wantsJSON {
            try console.print(.object(["imported": imported, "skipped": skipped, "failed": failed]))
        } else {
            console.note(
                "\(imported.count.grouped) imported, \(skipped.count.grouped) skipped, \(failed.count.grouped) failed.")
        }
        if !failed.isEmpty { throw Exit.failure }
    }

    /// The import goes on when nobody reads its report any more: `import … | head` must not leave files out.
    private func report(_ outcome: ImportOutcome, on console: Console) {
        switch outcome {
        case .imported(let recorded, let path):
            let whistle: Whistle = recorded.whistle
            try? console.present(whistle, records: [[whistle.id, path]]) { width in
                let label: Text = "\(Text("whistle \(whistle.id)", .bold).padded(to: 12)) \(whistle.duration.clock)  "
                return Text(path.description).hanging(from: label, width: width)
            }
            for warning in recorded.warnings { console.warn("\(path): \(warning)") }
        case .skipped(let file): console.note(skipped: file)
        case .failed(let file): console.note(failed: file)
        }
    }
}

extension Console {
    func note(skipped file: PassedOver) { note(Text("skipped \(file.path): \(file.reason)", .dim)) }

    func note(failed file: PassedOver) { note("\("failed", .red) \(file.path): \(file.reason)") }

    func note(failed whistle: FailedWhistle) { note("\("failed", .red) whistle \(whistle.id): \(whistle.reason)") }
}
