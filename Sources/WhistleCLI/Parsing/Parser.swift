import WhistleKit
import WhistleSystem

/// Reads a command line against the declarations of the commands.
struct Parser {
    private var rest: ArraySlice<FilePath>
    private var arguments: Arguments = Arguments()
    private var optionsHaveEnded: Bool = false

    static func parse(_ words: [[UInt8]]) throws(WhistleError) -> (any Command.Type, Arguments) {
        var parser = Parser(rest: words.map { FilePath(bytes: $0) }[...])
        return try parser.command()
    }

    /// Whether `--json` is asked for, as far as that can be told of a line that may not parse.
    static func mentionsJSON(_ words: [[UInt8]]) -> Bool {
        words.prefix { !$0.elementsEqual("--".utf8) }.contains { $0.elementsEqual(Option.json.flag.utf8) }
    }

    private mutating func command() throws(WhistleError) -> (any Command.Type, Arguments) {
        let name: String? = try commandName()
        let command: (any Command.Type)? = name.flatMap(CommandList.command(named:))
        let wantsHelp: Bool = rest.prefix { $0 != "--" }.last == "--help"
        do {
            while let operand = try nextOperand(of: command?.declaration) { arguments.operands.append(operand) }
        } catch  where wantsHelp {
            // Someone who adds --help to a line that was refused gets the help.
            arguments.values[Option.help.name] = [""]
        }
        if arguments.has(.version) { return (Version.self, arguments) }
        guard let command, !arguments.has(.help) else {
            return (Help.self, Arguments(values: arguments.values, operands: name.map { [FilePath($0)] } ?? []))
        }
        try checkOperands(against: command.declaration)
        return (command, arguments)
    }

    /// Reads one or two words. A group without a second word, such as `tunes`, lists.
    private mutating func commandName() throws(WhistleError) -> String? {
        guard let typed = try nextOperand(of: nil)?.description else { return nil }
        let word: String = try CommandList.known(typed)
        let subcommands: [String] = CommandList.words(after: word)
        guard !subcommands.isEmpty else { return word }
        var ahead: Parser = self
        guard let second = try? ahead.nextOperand(of: nil)?.description else {
            return ahead.arguments.has(.help) || CommandList.command(named: word) != nil ? word : "\(word) list"
        }
        self = ahead
        guard subcommands.contains(second) else { throw .unknownSubcommand(second, of: word) }
        return "\(word) \(second)"
    }

    /// Takes the options up to the next operand, and returns that.
    private mutating func nextOperand(of declaration: Declaration?) throws(WhistleError) -> FilePath? {
        while let word = rest.popFirst() {
            let looksLikeOption: Bool = word.bytes.count > 1 && word.bytes[0] == UInt8(ascii: "-")
            if optionsHaveEnded || !looksLikeOption { return word }
            if word == "--" { optionsHaveEnded = true } else { try take(word, of: declaration) }
        }
        return nil
    }

    private mutating func take(_ word: FilePath, of declaration: Declaration?) throws(WhistleError) {
        let options: [Option] = (declaration?.options ?? []) + Option.global
        let (spelling, attached): (String, FilePath?) = Self.split(word, among: options)
        guard let option = options.first(where: { $0.spellings.contains(spelling) }) else {
            throw .unknownOption(spelling, among: options, of: declaration)
        }
        guard let valueName = option.value else {
            guard attached == nil else { throw .usage("\(option.flag) takes no value") }
            return arguments.values[option.name, default: []].append("")
        }
        let isOptionNext: Bool = options.contains { $0.flag == rest.first?.description }
        guard let value = attached ?? (isOptionNext ? nil : rest.popFirst()) else {
            throw .usage(
                "\(option.flag) needs a value",
                remedy: "Write \(option.flag) \(valueName), or \(option.flag)=\(valueName).")
        }
        guard value != "" || !option.completion.isFiles else {
            throw .usage("\(option.flag) needs the name of a file")
        }
        // A later --store or --as wins, so that a shell alias can give a default.
        let mayRepeat: Bool = option.repeats || Option.global.contains { $0.name == option.name }
        guard mayRepeat || !arguments.has(option) else { throw .usage("\(option.flag) is given twice") }
        arguments.values[option.name, default: []].append(value)
    }

    /// The option's spelling, and the value that is attached to it: `--limit=5`, `-n=5` or `-n5`.
    static func split(_ word: FilePath, among options: [Option]) -> (spelling: String, value: FilePath?) {
        let parts: [FilePath] = word.bytes.split(
            separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false
        ).map { FilePath(bytes: $0) }
        let short = String(decoding: word.bytes.prefix(2), as: UTF8.self)
        let isGlued: Bool =
            parts[0].description.dropFirst(2).first?.isNumber == true
            && options.contains { $0.value != nil && $0.spellings.contains(short) }
        return isGlued
            ? (short, FilePath(bytes: word.bytes.dropFirst(2))) : (parts[0].description, parts.dropFirst().first)
    }

    private func checkOperands(against declaration: Declaration) throws(WhistleError) {
        let remedy: String = "Usage: \(declaration.usage)"
        if declaration.operands.first?.completion.isFiles == true, arguments.operands.contains("") {
            throw .usage("\(declaration.name) needs a file's name, and this one is empty", remedy: remedy)
        }
        if let missing = declaration.operands.dropFirst(arguments.operands.count).first, missing.isRequired {
            throw .usage("\(declaration.name) needs \(missing.name)", remedy: remedy)
        }
        if declaration.operands.last?.repeats != true,
            let extra = arguments.words.dropFirst(declaration.operands.count).first
        {
            throw .usage("\(declaration.name) does not expect \(extra.quoted)", remedy: declaration.slipHint ?? remedy)
        }
    }
}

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
        let names: [String] = CommandList.words(after: "") + CommandList.declarations.map(\.name)
        let likely: String? = commandHabits[name] ?? name.nearest(among: names)
        return usage("there is no command \(name.quoted)", remedy: "`whistle help` lists the commands.")
            .suggesting(likely.map { "`whistle \($0)`" })
    }

    static func unknownSubcommand(_ word: String, of group: String) -> WhistleError {
        usage(
            "there is no command \("\(group) \(word)".quoted)", remedy: "`whistle help \(group)` shows what there is."
        )
        .suggesting(word.nearest(among: CommandList.words(after: group)))
    }

    static func unknownOption(_ spelling: String, among options: [Option], of command: Declaration?) -> WhistleError {
        let typed = String(spelling.drop { $0 == "-" })
        let names: [String] = options.map(\.name)
        let likely: String? = optionHabits[typed]?.first(where: names.contains) ?? typed.nearest(among: names)
        let help: String = ["whistle help", command?.name].compactMap { $0 }.joined(separator: " ")
        return usage(
            "there is no option \(spelling.quoted)" + (command.map { " for \($0.name)" } ?? " before the command"),
            remedy: "`\(help)` lists the options. Put -- before text or a file name that starts with a dash."
        ).suggesting(spelling.count > 2 ? likely.map { "--" + $0 } : nil)
    }
}
