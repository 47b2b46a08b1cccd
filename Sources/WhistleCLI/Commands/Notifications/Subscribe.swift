import WhistleKit

struct Subscribe: Command {
    static let declaration: Declaration = Declaration(
        name: "subscribe", summary: "Follow genres, or list those you follow",
        operands: [Operand("GENRE", "The genres to follow", count: .any, completion: .stored(.genres))],
        examples: ["subscribe jazz soul"])

    private let genres: [GenreName]

    init(_ arguments: Arguments) throws { genres = try arguments.words.map(GenreName.init) }

    func run(in context: Context) throws {
        let whistler: Whistler = try context.whistler()
        try context.console.present(
            subscriptions: genres.isEmpty ? whistler.subscriptions() : whistler.follow(genres, true))
        if !genres.isEmpty { context.console.hint("`whistle inbox` and `whistle watch` tell you of new whistles.") }
    }
}

struct Unsubscribe: Command {
    static let declaration: Declaration = Declaration(
        name: "unsubscribe", summary: "Stop following genres",
        operands: [Operand("GENRE", "The genres to leave", count: .oneOrMore, completion: .stored(.genres))],
        examples: ["unsubscribe soul"])

    private let genres: [GenreName]

    init(_ arguments: Arguments) throws { genres = try arguments.words.map(GenreName.init) }

    func run(in context: Context) throws {
        try context.console.present(subscriptions: context.whistler().follow(genres, false))
    }
}

extension Console {
    fileprivate func present(subscriptions genres: [String]) throws {
        try present(
            JSON.object(["genres": genres]), records: genres.map { [$0] },
            saying: "You follow \(genres.isEmpty ? "no genre" : genres.listed()).")
    }
}
