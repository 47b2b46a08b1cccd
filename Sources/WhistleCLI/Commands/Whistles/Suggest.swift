import WhistleKit
import WhistleSystem

enum Suggest: Command {
    static let declaration: Declaration = Declaration(
        name: "suggest", summary: "Suggest what song a whistle is",
        discussion: "Without TEXT, it shows the whistle and asks on a terminal, and otherwise reads standard input.",
        operands: [.whistle, Operand("TEXT", "Your guess", count: .any)], examples: ["suggest 12 Take Five"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let text: SongTitle? = arguments.words.count > 1 ? try SongTitle(arguments.phrase(from: 1)) : nil
        let member: any Member = try context.member()
        let guess: SongTitle =
            try text ?? SongTitle(context.prompt.map { try ask($0, about: id, for: member) } ?? readStandardInput())
        let suggestion: Suggestion = try member.suggest(guess, on: id, key: nil)
        try context.console.present(
            suggestion, records: [[suggestion.id]],
            saying: "Added suggestion \(suggestion.id, .bold) to whistle \(id): \(suggestion.text)")
    }

    private static func ask(_ prompt: Prompt, about id: Whistle.ID, for member: any Member) throws -> String {
        let detail: WhistleDetail = try member.detail(of: id)
        let card = WhistleCard(detail: detail, curve: try? member.curve(of: id))
        prompt.console.note(lines: card.lines(width: prompt.console.width) + [""])
        return (try? prompt.ask("What song is it?")) ?? ""
    }

    private static func readStandardInput() throws -> String {
        guard let bytes = try File.standardInput.readToEnd(limit: Limits.titleLength * Limits.bytesPerCharacter) else {
            throw Limits.tooMuchText(for: "suggestion", limit: Limits.titleLength)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

enum Solve: Command {
    private static let title: Option = Option(
        "title", value: "TEXT", "Name the song yourself; with SID, its author keeps the credit")
    private static let reopen: Option = Option("reopen", "Take the solution back")

    static let declaration: Declaration = Declaration(
        name: "solve", summary: "Accept a suggestion, or name the song yourself",
        discussion: "The store learns a solved whistle, so that identify can name the next one.",
        operands: [.whistle, Operand("SID", "The suggestion to accept, as show numbers it", count: .optional)],
        options: [title, reopen, .override], slipHint: "To name the song yourself, use --title \"TEXT\".",
        examples: ["solve 12 31", "solve 12 31 --title \"So What\"", "solve 12 --title \"Take Five\""])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        if let word = arguments.words.dropFirst().first, !word.isDigits {
            throw WhistleError.usage("\(word.quoted) is not a suggestion's id", remedy: declaration.slipHint)
        }
        let resolution: Resolution? = try Resolution(
            accepting: arguments.words.dropFirst().first.map(Suggestion.ID.init(typed:)),
            title: arguments.text(title).map { try SongTitle($0, noun: "title") })
        guard (resolution == nil) == arguments.has(reopen) else {
            throw WhistleError.usage(
                "solve needs a suggestion's id, --title or both, or else --reopen alone",
                remedy: "`whistle show \(id)` lists the suggestions.")
        }
        let member: any Member = try context.member()
        let whistle: Whistle = try resolution.map { try member.solve(id, $0) } ?? member.reopen(id)
        let person: PersonName = try member.person
        let outcome: Text? = whistle.solution.map { solution in
            "\(solution.title, .green)\(person.isNamed(solution.author) ? "" : ", thanks to " + solution.author)"
        }
        try context.console.present(
            whistle, records: [WhistleListing.record(of: whistle)],
            saying: "Whistle \(id, .bold) is \(outcome ?? "open again").")
    }
}

enum Reject: Command {
    private static let title: Option = Option("title", value: "TEXT", "A title that it is not, as from identify")
    private static let undo: Option = Option("undo", "Take the rejection back")

    static let declaration: Declaration = Declaration(
        name: "reject", summary: "Say that a suggestion or a title is not the song",
        discussion: "It stays on your whistle, marked, so that nobody guesses it again and identify leaves it out.",
        operands: [.whistle, Operand("SID", "The suggestion, as show numbers it", count: .optional)],
        options: [title, undo, .override], slipHint: "To reject a title, use --title \"TEXT\".",
        examples: ["reject 12 31", "reject 12 --title \"Take Five\"", "reject 12 31 --undo"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let rejection = try RejectionChange(
            suggestionID: arguments.words.dropFirst().first.map(Suggestion.ID.init(typed:)),
            title: arguments.text(Self.title).map { try SongTitle($0, noun: "title") }, undoes: arguments.has(undo)
        )
        guard (rejection.suggestionID == nil) != (rejection.title == nil) else {
            throw WhistleError.usage("reject needs either a suggestion's id or --title")
        }
        let marked: SuggestionList = try context.member().reject(rejection, on: id)
        let title: String = marked.suggestions.first?.text.quoted ?? "that"
        try context.console.present(
            marked, records: marked.suggestions.map { [$0.id] },
            saying: "Whistle \(id, .bold) \(rejection.undoes ? "may be" : "is not") \(title).")
    }
}

enum Comment: Command {
    static let declaration: Declaration = Declaration(
        name: "comment", summary: "Ask or answer a question about a whistle",
        discussion: "It stands among the suggestions, and is no guess.",
        operands: [.whistle, Operand("TEXT", "What you have to say", count: .oneOrMore)],
        examples: ["comment 12 \"Where did you hear it?\""])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let text = try SongTitle(arguments.phrase(from: 1), noun: "comment")
        let remark: Suggestion = try context.member().remark(Guess(text: text, uid: nil), on: id, key: nil)
        try context.console.present(
            remark, records: [[remark.id]], saying: "Added comment \(remark.id, .bold) to whistle \(id).")
    }
}
