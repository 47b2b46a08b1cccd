import WhistleKit

struct Help: Command {
    private static let man: Option = Option("man", "Print the man page, in roff")

    static let declaration: Declaration = Declaration(
        name: "help", summary: "Show the commands, or help on one",
        operands: [Operand("COMMAND", "The command to explain", count: .any, completion: .commands)], options: [man],
        examples: ["help record", "help tunes add"])

    private let name: String?

    init(_ arguments: Arguments) throws {
        name = arguments.words.isEmpty ? nil : try CommandList.known(arguments.phrase())
    }

    func run(in context: Context) throws {
        let console: Console = context.console
        guard !context.arguments.has(Self.man) else { return try console.print(document: ManPage.text, key: "man") }
        let declarations: [Declaration] =
            name.map { name in
                (CommandList.command(named: name).map { [$0.declaration] } ?? []) + CommandList.subcommands(of: name)
            }
            ?? CommandList.declarations
        guard !console.wantsJSON else {
            return try console.print(json: ["commands": declarations.map(\.json), "options": Option.global.map(\.json)])
        }
        let page = HelpPage(width: console.width)
        try console.print(
            name == nil ? page.overview : Array(declarations.map(page.lines).joined(separator: ["", ""])))
    }
}

/// `--version`, which is an option to the user and a command to the program.
struct Version: Command {
    static let declaration: Declaration = Declaration(name: "--version", summary: Option.version.help, examples: [])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let line: String = "whistle \(Release.version)"
        try context.console.present(
            ["version": Release.version, "formatVersion": StoreFile.formatVersion] as JSONObject, records: [[line]],
            saying: Text(line))
    }
}
