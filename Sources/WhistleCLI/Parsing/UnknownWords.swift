import WhistleKit

// The refusals of a word that the program does not know, each with what was probably meant.
extension WhistleError {
    /// What people who guess a name may mean by it.
    private static let commandHabits: [String: String] = [
        "ls": "list", "rm": "delete", "version": "--version", "restore": "import", "remove": "delete",
        "add": "record", "search": "list --search",
    ]
    private static let optionHabits: [String: [String]] = [
        "by": ["author"], "user": ["author", "as"], "date": ["recorded", "since"], "file": ["from", "output"],
        "db": ["store"],
    ]

    static func unknownCommand(_ name: String) -> WhistleError {
        let names: [String] = CommandList.firstWords.map(\.word) + CommandList.declarations.map(\.name)
        let likely: String? = commandHabits[name] ?? name.nearest(among: names)
        return usage("there is no command \(name.quoted)", remedy: "`whistle help` lists the commands.")
            .suggesting(likely.map { "`whistle \($0)`" })
    }

    static func unknownSubcommand(_ word: String, of group: String) -> WhistleError {
        usage(
            "there is no command \("\(group) \(word)".quoted)", remedy: "`whistle help \(group)` shows what there is."
        )
        .suggesting(word.nearest(among: CommandList.secondWords(of: group)))
    }

    static func unknownOption(_ spelling: String, among options: [Option], of command: Declaration?) -> WhistleError {
        let typed: String = String(spelling.drop { $0 == "-" })
        let names: [String] = options.map(\.name)
        let likely: String? = optionHabits[typed]?.first(where: names.contains) ?? typed.nearest(among: names)
        let help: String = ["whistle help", command?.name].compactMap { $0 }.joined(separator: " ")
        return usage(
            "there is no option \(spelling.quoted)" + (command.map { " for \($0.name)" } ?? " before the command"),
            remedy: "`\(help)` lists the options. Put -- before text or a file name that starts with a dash."
        ).suggesting(spelling.count > 2 ? likely.map { "--" + $0 } : nil)
    }
}
