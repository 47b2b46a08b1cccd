import WhistleKit

enum People: Command {
    static let declaration: Declaration = Declaration(
        name: "people", summary: "List the names in the store", examples: ["people"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let list: PersonList = try context.member().people()
        try context.console.present(
            list, records: list.people.map { [$0.name, $0.whistles, $0.suggestions, $0.solved] },
            columns: [("NAME", .flexible), ("WHISTLES", .number), ("SUGGESTIONS", .number), ("SOLVED", .number)],
            rows: list.people.map {
                [Text($0.name)] + [$0.whistles, $0.suggestions, $0.solved].map { Text($0.grouped) }
            },
            ifEmpty: "Nobody is in the store yet.")
    }
}

enum RenamePerson: Command {
    private static let override: Option = Option(Option.override.name, "Merge without asking first")

    static let declaration: Declaration = Declaration(
        name: "people rename", summary: "Rename someone, or merge two names",
        discussion: "If NEW is in the store already, it gets all that OLD has, and the links of OLD are revoked. "
            + "On a terminal it asks first.",
        operands: [Operand("OLD", "The name now"), Operand("NEW", "The name from now on")], options: [override],
        examples: ["people rename bob Robert"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let old = try PersonName(arguments.words[0])
        let new = try PersonName(arguments.words[1])
        let file: StoreFile = try context.storeFile()
        let mayAsk: Bool = !arguments.has(override) && old != new
        if mayAsk, let prompt = context.prompt,
            try file.member(context.person).people().people.map(\.name).contains(where: new.isNamed)
        {
            try prompt.confirm("Give \(new) all that \(old) has, for good?", otherwise: "Nothing was merged.")
        }
        let merged: Bool = try file.roster.rename(old, to: new, as: context.person)
        try context.console.present(
            ["old": old, "new": new, "merged": merged] as JSONObject, records: [[new]],
            saying: merged ? "Merged \(old) into \(new, .bold)." : "Renamed \(old) to \(new, .bold).")
    }
}
