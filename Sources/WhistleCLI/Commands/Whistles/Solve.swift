import WhistleKit

struct Solve: Command {
    private static let title: Option = Option(
        "title", value: "TEXT", "Name the song yourself; with SID, its author keeps the credit")
    private static let reopen: Option = Option("reopen", "Take the solution back")

    static let declaration: Declaration = Declaration(
        name: "solve", summary: "Accept a suggestion, or name the song yourself",
        discussion: "The store learns a solved whistle, so that identify can name the next one.",
        operands: [.whistle, Operand("SID", "The suggestion to accept, as show numbers it", count: .optional)],
        options: [title, reopen, .override], slipHint: "To name the song yourself, use --title \"TEXT\".",
        examples: ["solve 12 31", "solve 12 31 --title \"So What\"", "solve 12 --title \"Take Five\""])

    private let id: Whistle.ID
    /// Nil takes the solution back.
    private let resolution: Resolution?

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        if let word = arguments.words.dropFirst().first, !word.isDigits {
            throw WhistleError.usage("\(word.quoted) is not a suggestion's id", remedy: Self.declaration.slipHint)
        }
        resolution = try Resolution(
            accepting: arguments.words.dropFirst().first.map(Suggestion.ID.init(typed:)),
            title: arguments.text(Self.title).map { try SongTitle($0, noun: "title") })
        guard (resolution == nil) == arguments.has(Self.reopen) else {
            throw WhistleError.usage(
                "solve needs a suggestion's id, --title or both, or else --reopen alone",
                remedy: "`whistle show \(id)` lists the suggestions.")
        }
    }

    func run(in context: Context) throws {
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
