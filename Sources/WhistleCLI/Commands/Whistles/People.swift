import WhistleKit

struct People: Command {
    static let declaration: Declaration = Declaration(
        name: "people", summary: "List the names in the store", examples: ["people"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let people: [Person] = try context.whistler().people()
        try context.console.present(
            JSON.object(["people": people]), records: people.map { [$0.name, $0.whistles, $0.suggestions, $0.solved] }
        ) { width in
            Table.lines(
                [.init("NAME"), .init("WHISTLES", .number), .init("SUGGESTIONS", .number), .init("SOLVED", .number)],
                people.map { [Text($0.name)] + [$0.whistles, $0.suggestions, $0.solved].map { Text($0.grouped) } },
                width: width)
        }
        if people.isEmpty { context.console.hint("Nobody is in the store yet.") }
    }
}

struct RenamePerson: Command {
    private static let override: Option = Option(Option.override.name, "Merge without asking first")

    static let declaration: Declaration = Declaration(
        name: "people rename", summary: "Rename someone, or merge two names",
        discussion: "If NEW is in the store already, it gets all that OLD has, and the invitations of OLD are revoked. "
            + "On a terminal it asks first.",
        operands: [Operand("OLD", "The name now"), Operand("NEW", "The name from now on")], options: [override],
        examples: ["people rename bob Robert"])

    private let old: PersonName
    private let new: PersonName

    init(_ arguments: Arguments) throws {
        (old, new) = (try PersonName(arguments.words[0]), try PersonName(arguments.words[1]))
    }

    func run(in context: Context) throws {
        let whistler: Whistler = try context.whistler()
        if let prompt = context.prompt, !whistler.overridesOwnership, old != new,
            try whistler.people().contains(where: { PersonName(stored: $0.name) == new })
        {
            try prompt.confirm("Give \(new) all that \(old) has, for good?", otherwise: "Nothing was merged.")
        }
        let merged: Bool = try whistler.rename(old, to: new)
        try context.console.present(
            JSON.object(["old": old.description, "new": new.description, "merged": merged]),
            records: [[new.description]],
            saying: merged ? "Merged \(old) into \(new, .bold)." : "Renamed \(old) to \(new, .bold).")
    }
}
