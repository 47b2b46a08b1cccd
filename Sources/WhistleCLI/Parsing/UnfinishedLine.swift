import WhistleKit
import WhistleSystem

/// A command line that is being typed, and what may stand in its last word. Unlike `Parser`, it refuses nothing.
struct UnfinishedLine {
    /// The options so far that have values, which name the store to ask.
    private(set) var arguments: Arguments = Arguments()
    /// The `--genre=` that the last word starts with, if it has such a part.
    private(set) var prefix: String = ""
    private var name: String = ""
    private var awaitingValue: Option?
    private var isAtOption: Bool = false

    /// A shell leaves the `~` of these words as it is, and bash makes a word of each `=`.
    init(_ words: [FilePath], home: FilePath?) {
        for word in words.dropLast() where word != "=" {
            if let value = awaitingValue == nil ? takeOptionOrOperand(word) : word, let option = awaitingValue.take() {
                let isInHome: Bool = value.bytes.starts(with: "~/".utf8)
                let expanded: FilePath? = isInHome ? home.map { $0 / FilePath(bytes: value.bytes.dropFirst(2)) } : nil
                arguments.values[option.name] = [expanded ?? value]
            }
        }
        guard awaitingValue == nil, let last = words.last, last.description.hasPrefix("-") else { return }
        let (spelling, value): (String, FilePath?) = Parser.split(last, among: [])
        isAtOption = value == nil
        awaitingValue = isAtOption ? nil : option(spelled: spelling)
        if awaitingValue != nil { prefix = spelling + "=" }
    }

    var expected: [Completion] {
        if let awaitingValue { return [awaitingValue.completion] }
        if isAtOption { return [.options(options)] }
        if isNameOpen { return [.commands(after: name)] }
        let operands: [Operand] = declaration?.operands ?? []
        guard let operand = operands.dropFirst(arguments.operands.count).first ?? operands.last(where: \.repeats) else {
            return []
        }
        return operand.name.hasSuffix("|PATH") ? [operand.completion, .files] : [operand.completion]
    }

    private var declaration: Declaration? { CommandList.command(named: name)?.declaration }
    private var options: [Option] { (declaration?.options ?? []) + Option.global }
    private var isNameOpen: Bool { !CommandList.words(after: name).isEmpty }

    private func option(spelled spelling: String) -> Option? {
        options.first { $0.value != nil && $0.spellings.contains(spelling) }
    }

    /// Returns the value that is attached to an option.
    private mutating func takeOptionOrOperand(_ word: FilePath) -> FilePath? {
        guard word != "-", word.description.hasPrefix("-") else {
            if isNameOpen { name = "\(name) \(word)".trimmed } else { arguments.operands.append(word) }
            return nil
        }
        let (spelling, value): (String, FilePath?) = Parser.split(word, among: options)
        awaitingValue = option(spelled: spelling)
        return value
    }
}
