import WhistleKit

struct Completions: Command {
    private static let shells: [String] = ["bash", "zsh", "fish"]
    private static let kinds: [String] = Completion.Stored.allCases.map(\.rawValue)
    private static let values: Option = Option(
        "values", value: "KIND", "Print the \(kinds.listed(with: "or")) that the script offers",
        completion: .words(kinds))

    static let declaration: Declaration = Declaration(
        name: "completions", summary: "Print a completion script for a shell",
        operands: [Operand("SHELL", shells.listed(with: "or"), count: .optional, completion: .words(shells))],
        options: [values],
        examples: ["completions bash > ~/.local/share/bash-completion/completions/whistle"])

    private let shell: String?
    private let kind: Completion.Stored?

    init(_ arguments: Arguments) throws {
        shell = arguments.words.first
        kind = arguments.text(Self.values).flatMap(Completion.Stored.init)
        guard kind != nil || Self.shells.contains(shell ?? "") else {
            throw WhistleError.usage(
                "completions needs a shell that it knows", remedy: (shell ?? "").hint(among: Self.shells))
        }
    }

    func run(in context: Context) throws {
        guard let kind else {
            let script: String =
                shell == "bash" ? BashCompletion.script : shell == "zsh" ? ZshCompletion.script : FishCompletion.script
            return try context.console.print(document: script, key: "script")
        }
        let values: [[String]] = try values(of: kind, in: context)
        try context.console.wantsJSON
            ? context.console.print(json: ["values": values]) : context.console.print(records: values)
    }

    /// Each value, with a few words about it where it is a number.
    private func values(of kind: Completion.Stored, in context: Context) throws -> [[String]] {
        let member: any Member = try context.member()
        return switch kind {
        case .genres: try member.genreNames().map { [$0] }
        case .tunes:
            try member.tunes(matching: nil, after: nil, limit: 200).tunes.map { [$0.id.description, $0.title] }
        case .songs:
            try context.storeFile().songLibrary.songs(matching: nil, after: nil, limit: 200).songs.map {
                [$0.id.description, $0.fullTitle]
            }
        case .whistles:
            try member.page(of: WhistleQuery(), after: nil, limit: 200).whistles.map {
                [$0.id.description, "\($0.genre) \($0.about.truncated(to: 50).rendered(inColor: false))"]
            }
        }
    }
}

extension Operand {
    /// What a shell offers for it: for `SID|PATH`, both ids and files.
    var completions: [Completion] { name.hasSuffix("|PATH") ? [completion, .files] : [completion] }
}
