import WhistleKit

enum Help: Command {
    private static let man: Option = Option("man", "Print the man page, in roff")

    static let declaration: Declaration = Declaration(
        name: "help", summary: "Show the commands, or help on one",
        operands: [Operand("COMMAND", "The command to explain", count: .any, completion: .commands(after: ""))],
        options: [man],
        examples: ["help record", "help tunes add"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let name: String? = arguments.words.isEmpty ? nil : try CommandList.known(arguments.phrase())
        let console: Console = context.console
        guard !arguments.has(man) else { return try console.print(document: ManPage.text, key: "man") }
        let declarations: [Declaration] = CommandList.declarations.filter { command in
            name.map { command.name == $0 || command.name.hasPrefix($0 + " ") } ?? true
        }
        guard !console.wantsJSON else {
            return try console.print(json: ["commands": declarations.map(\.json), "options": Option.global.map(\.json)])
        }
        let page = HelpPage(width: console.width)
        try console.print(
            name == nil ? page.overview : Array(declarations.map(page.lines).joined(separator: ["", ""])))
    }
}

/// `--version`, which is an option to the user and a command to the program.
enum Version: Command {
    static let declaration: Declaration = Declaration(name: "--version", summary: Option.version.help, examples: [])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let line: String = "whistle \(Release.version)"
        try context.console.present(
            ["version": Release.version, "formatVersion": StoreFile.formatVersion] as JSONObject, records: [[line]],
            saying: Text(line))
    }
}
