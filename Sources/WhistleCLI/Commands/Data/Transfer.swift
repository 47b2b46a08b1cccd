import WhistleKit
import WhistleSystem

enum Import: Command {
    /// After more files than this, a terminal has scrolled, and what needs attention is said again at the end.
    private static let screenful: Int = 20

    static let declaration: Declaration = Declaration(
        name: "import", summary: "Import audio files, folders, or an export",
        discussion: """
            It goes by content, keeps each file's name and date, and skips what you have already, so running it again \
            adds only what is missing. If a file fails, the rest are kept and the exit code is 1.
            """,
        operands: [Operand("PATH", "Files, or folders to work through", count: .oneOrMore, completion: .files)],
        options: [.genre, .comments, .isPrivate], examples: ["import ~/Recordings --genre pop"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let details: WhistleDetails = try arguments.whistleDetails()
        let console: Console = context.console
        let member: any Member = try context.member()
        var imported: [(recorded: Recorded, path: FilePath)] = []
        var skipped: [PassedOver] = []
        var failed: [PassedOver] = []
        try ProgressBar.showing("Importing", on: console) { bar in
            let sending = ProgressBar("Sending", amount: \.byteSize, console: console)
            try member.importFiles(arguments.operands, details, using: context.audio, sending: sending.update) {
                outcome, progress in
                sending.clear()
                if !console.wantsJSON { bar.clear() }
                switch outcome {
                case .imported(let recorded, let path):
                    imported.append((recorded, path))
                    if !console.wantsJSON { announce(recorded.whistle, from: path, on: console) }
                    // At once, and under --json too: after an interruption the file is only skipped.
                    if !recorded.warnings.isEmpty { bar.clear() }
                    console.warn(of: recorded, from: path)
                case .skipped(let file):
                    skipped.append(file)
                    if !console.wantsJSON { console.note(skipped: file) }
                case .failed(let file):
                    failed.append(file)
                    if !console.wantsJSON { console.note(failed: file) }
                }
                bar.update(progress)
            }
        }
        if console.wantsJSON {
            // An export can hold a million, so the document is never whole in memory.
            try console.print(fragment: #"{"failed":"#.utf8 + failed.jsonBytes() + #","imported":["#.utf8)
            for (index, (recorded, path)) in imported.enumerated() {
                try console.print(fragment: (index == 0 ? "" : ",").utf8 + recorded.adding(["path": path]).jsonBytes())
            }
            try console.print(fragment: #"],"skipped":"#.utf8 + skipped.jsonBytes() + "}\n".utf8)
        } else {
            if console.mode == .terminal, imported.count + skipped.count > screenful {
                console.note("")
                for (recorded, path) in imported { console.warn(of: recorded, from: path) }
                for file in failed { console.note(failed: file) }
            }
            console.note(
                "\(imported.count.grouped) imported, \(skipped.count.grouped) skipped, \(failed.count.grouped) failed.")
            for hint in (skipped + failed).compactMap({ otherCommand(for: $0.path) }).withoutRepeats {
                console.hint(hint)
            }
        }
        if !failed.isEmpty { throw Exit.failure }
    }

    /// Where a file with this ending belongs instead.
    private static func otherCommand(for path: FilePath) -> String? {
        if path.ending == "db" { return "To import a backup, export it first: `whistle --store FILE export DIR`." }
        return path.isNamedLikeTunes ? "Written tunes go in with `whistle tunes add`." : nil
    }

    /// The import goes on when nobody reads its report any more: `import … | head` must not leave files out.
    private static func announce(_ whistle: Whistle, from path: FilePath, on console: Console) {
        try? console.present(whistle, records: [[whistle.id, path]]) { width in
            let label: Text = "\(Text("whistle \(whistle.id)", .bold).padded(to: 12)) \(whistle.duration.clock)  "
            return Text(path.description).hanging(from: label, width: width)
        }
    }
}

extension FilePath {
    var isNamedLikeTunes: Bool { ["mid", "midi", "kar", "abc", "mxl", "musicxml"].contains(ending) }
}

extension Console {
    fileprivate func warn(of recorded: Recorded, from path: FilePath) {
        for warning in recorded.warnings { warn("\(path): \(warning)") }
    }
}

enum Export: Command {
    static let declaration: Declaration = Declaration(
        name: "export", summary: "Write all you can see as audio files and JSON",
        discussion: "import reads the folder back, into any store. To keep everything, use backup.",
        operands: [Operand("DIR", "A new or empty folder", completion: .files)],
        slipHint: "For one whistle as a playable file, use `whistle play-export ID`.", examples: ["export ~/whistles"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let folder: FilePath = arguments.operands[0]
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
