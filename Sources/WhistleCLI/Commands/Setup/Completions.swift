import WhistleKit
import WhistleSystem

enum Completions: Command {
    private static let shells: [String] = Shell.allCases.map(\.rawValue)
    private static let kinds: [String] = Completion.Stored.allCases.map(\.rawValue)
    private static let values: Option = Option(
        "values", value: "KIND", "Print the \(kinds.listed(with: "or")) that the script offers",
        completion: .words(kinds))
    private static let mostOffers: Int = 200

    static let declaration: Declaration = Declaration(
        name: "completions", summary: "Print a completion script for a shell",
        operands: [
            Operand("SHELL", shells.listed(with: "or"), count: .optional, completion: .words(shells)),
            Operand("WORD", "After --, a command line for the script to complete", count: .any),
        ], options: [values], examples: ["completions bash > ~/.local/share/bash-completion/completions/whistle"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        if let kind = arguments.text(values).flatMap(Completion.Stored.init) {
            return try print(offers(for: .stored(kind), in: context), on: context.console)
        }
        let typed: String = arguments.words.first ?? ""
        guard let shell = Shell(rawValue: typed) else {
            throw WhistleError.usage("completions needs a shell that it knows", remedy: typed.hint(among: shells))
        }
        guard arguments.operands.count > 1 else {
            return try context.console.print(document: shell.script, key: "script")
        }
        let line = UnfinishedLine(Array(arguments.operands.dropFirst(2)), home: context.environment.path("HOME"))
        var lineContext: Context = context
        lineContext.arguments = line.arguments
        // Files are still offered when the store cannot be reached.
        let words: [[String]] = line.expected.flatMap { (try? offers(for: $0, in: lineContext)) ?? [] }
        let heading: [String] = [line.expected.contains(where: \.isFiles) ? "files" : "no files"]
        try print([heading] + words.map { [line.prefix + $0[0]] + $0.dropFirst() }, on: context.console)
    }

    private static func print(_ values: [[String]], on console: Console) throws {
        try console.wantsJSON ? console.print(json: ["values": values]) : console.print(records: values)
    }

    /// Each word, with what it means where that is not plain.
    private static func offers(for completion: Completion, in context: Context) throws -> [[String]] {
        switch completion {
        case .nothing, .files: []
        case .words(let words): words.map { [$0] }
        case .options(let options): options.map { [$0.flag, $0.help] }
        case .commands(let start):
            CommandList.words(after: start).map { [$0, CommandList.summary(of: "\(start) \($0)".trimmed)] }
        case .stored(.genres): try context.member().genreNames().map { [$0] }
        case .stored(.tunes):
            try context.member().tunes(matching: nil, after: nil, limit: mostOffers).tunes.map {
                [$0.id.description, $0.title]
            }
        case .stored(.songs):
            try context.storeFile().songLibrary.songs(matching: nil, after: nil, limit: mostOffers).songs.map {
                [$0.id.description, $0.fullTitle]
            }
        case .stored(.whistles):
            try context.member().page(of: WhistleQuery(), after: nil, limit: mostOffers).whistles.map {
                [$0.id.description, "\($0.genre) \($0.about.truncated(to: 50).rendered(inColor: false))"]
            }
        }
    }
}
