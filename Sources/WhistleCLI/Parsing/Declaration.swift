/// All that is known about a command without running it.
struct Declaration: Sendable {
    /// One word, or two for a subcommand: `tunes add`.
    let name: String
    /// What it does, in a few words that start with a verb.
    let summary: String
    var discussion: String?
    var operands: [Operand] = []
    var options: [Option] = []
    /// What to say to someone who gives it an argument that it does not take.
    var slipHint: String?
    /// Command lines, without the program's name.
    let examples: [String]

    /// `whistle suggest ID [TEXT…] [OPTIONS]`
    var usage: String {
        (["whistle", name] + operands.map(\.usage) + (options.isEmpty ? [] : ["[OPTIONS]"])).joined(separator: " ")
    }
}

/// What a shell can offer for a value.
enum Completion: Sendable {
    /// Names that only the store knows.
    enum Stored: String, CaseIterable, Sendable {
        case genres
        case whistles
        case tunes
        case songs
    }

    case nothing
    case files
    case words([String])
    case stored(Stored)
    /// The next words of the commands that start so.
    case commands(after: String)
    case options([Option])

    var isFiles: Bool { if case .files = self { true } else { false } }
}

/// An argument that is known by its place.
struct Operand: Sendable {
    enum Count: Sendable {
        case one
        case optional
        case oneOrMore
        case any
    }

    let name: String
    let help: String
    let count: Count
    let completion: Completion

    init(_ name: String, _ help: String, count: Count = .one, completion: Completion = .nothing) {
        self.name = name
        self.help = help
        self.count = count
        self.completion = completion
    }

    var isRequired: Bool { count == .one || count == .oneOrMore }
    var repeats: Bool { count == .oneOrMore || count == .any }

    var usage: String {
        let word: String = repeats ? name + "..." : name
        return isRequired ? word : "[\(word)]"
    }
}

/// An argument that is known by its name: a flag, or an option with a value.
struct Option: Sendable {
    /// Without its dashes.
    let name: String
    let letter: Character?
    /// What the help calls the value; nil for a flag.
    let value: String?
    let help: String
    let repeats: Bool
    let completion: Completion

    init(
        _ name: String, letter: Character? = nil, value: String? = nil, _ help: String, repeats: Bool = false,
        completion: Completion = .nothing
    ) {
        self.name = name
        self.letter = letter
        self.value = value
        self.help = help
        self.repeats = repeats
        self.completion = completion
    }

    /// `--genre`
    var flag: String { "--" + name }

    /// `["-o", "--output"]`
    var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + [flag] }

    /// `-o, --output FILE`
    var usage: String { spellings.joined(separator: ", ") + (value.map { " " + $0 } ?? "") }
}
