import WhistleKit

enum Subscribe: Command {
    static let declaration: Declaration = Declaration(
        name: "subscribe", summary: "Follow genres, or list those you follow",
        operands: [Operand("GENRE", "The genres to follow", count: .any, completion: .stored(.genres))],
        options: [.allGenres], examples: ["subscribe jazz soul", "subscribe --all"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let change = try SubscriptionChange(arguments, isFollowed: true)
        let member: any Member = try context.member()
        try context.console.present(subscriptions: change.map(member.follow) ?? member.subscriptions())
        if change != nil { context.console.hint("`whistle inbox` and `whistle watch` tell you of new whistles.") }
    }
}

enum Unsubscribe: Command {
    static let declaration: Declaration = Declaration(
        name: "unsubscribe", summary: "Stop following genres",
        operands: [Operand("GENRE", "The genres to leave", count: .any, completion: .stored(.genres))],
        options: [.allGenres], examples: ["unsubscribe soul"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        guard let change = try SubscriptionChange(arguments, isFollowed: false) else {
            throw WhistleError.usage("unsubscribe needs a GENRE, or --all")
        }
        try context.console.present(subscriptions: context.member().follow(change))
    }
}

extension Option {
    fileprivate static let allGenres: Option = Option("all", letter: "a", "Every genre, and those that are added later")
}

extension SubscriptionChange {
    /// Nil if the arguments name no genre.
    fileprivate init?(_ arguments: Arguments, isFollowed: Bool) throws {
        let genres: [GenreName] = try arguments.words.map(GenreName.init(_:))
        guard genres.isEmpty == arguments.has(.allGenres) else {
            if genres.isEmpty { return nil }
            throw WhistleError.usage("a GENRE and --all do not go together")
        }
        self.init(genres: genres, coversAll: arguments.has(.allGenres), isFollowed: isFollowed)
    }
}

extension Console {
    fileprivate func present(subscriptions: Subscriptions) throws {
        let genres: [String] = subscriptions.genres
        let followed: [String] = genres + (subscriptions.followsNew ? ["any genre that is added"] : [])
        try present(
            subscriptions, records: genres.map { [$0] },
            saying: "You follow \(followed.isEmpty ? "no genre" : followed.listed()).")
    }
}
