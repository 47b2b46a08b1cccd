import WhistleKit

struct Subscribe: Command {
    static let declaration: Declaration = Declaration(
        name: "subscribe", summary: "Follow genres, or list those you follow",
        operands: [Operand("GENRE", "The genres to follow", count: .any, completion: .stored(.genres))],
        examples: ["subscribe jazz soul"])

    private let genres: [GenreName]

    init(_ arguments: Arguments) throws { genres = try arguments.words.map(GenreName.init(_:)) }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        try context.console.present(
            subscriptions: genres.isEmpty
                ? member.subscriptions() : member.follow(SubscriptionChange(genres: genres, isFollowed: true)))
        if !genres.isEmpty { context.console.hint("`whistle inbox` and `whistle watch` tell you of new whistles.") }
    }
}

struct Unsubscribe: Command {
    static let declaration: Declaration = Declaration(
        name: "unsubscribe", summary: "Stop following genres",
        operands: [Operand("GENRE", "The genres to leave", count: .oneOrMore, completion: .stored(.genres))],
        examples: ["unsubscribe soul"])

    private let genres: [GenreName]

    init(_ arguments: Arguments) throws { genres = try arguments.words.map(GenreName.init(_:)) }

    func run(in context: Context) throws {
        try context.console.present(
            subscriptions: context.member().follow(SubscriptionChange(genres: genres, isFollowed: false)))
    }
}

extension Console {
    fileprivate func present(subscriptions: Subscriptions) throws {
        let genres: [String] = subscriptions.genres
        try present(
            subscriptions, records: genres.map { [$0] },
            saying: "You follow \(genres.isEmpty ? "no genre" : genres.listed()).")
    }
}
