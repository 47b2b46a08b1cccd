import WhistleKit

enum Delete: Command {
    private static let suggestion: Option = Option(
        "suggestion", value: "SID", "Delete this suggestion or comment instead")
    private static let yes: Option = Option("yes", letter: "y", "Do not ask first; needed without a terminal")
    private static let refusal: String = "Nothing was deleted."

    static let declaration: Declaration = Declaration(
        name: "delete", summary: "Delete whistles, or one suggestion",
        discussion: "A whistle's suggestions, notifications and audio go with it, for good. It deletes all or none.",
        operands: [Operand("ID", "The whistles' ids", count: .any, completion: .stored(.whistles))],
        options: [suggestion, yes, .override], examples: ["delete 12", "delete --suggestion 31 --yes"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let ids: [Whistle.ID] = try arguments.ids()
        let suggestion: Suggestion.ID? = try arguments.id(Self.suggestion)
        guard ids.isEmpty != (suggestion == nil) else {
            throw WhistleError.usage("delete needs either whistles' ids or --suggestion SID")
        }
        let prompt: Prompt? = try context.confirmer(of: "delete", unless: yes)
        let member: any Member = try context.member()
        if let suggestion {
            try prompt?.confirm(
                "Delete the suggestion \(member.deletable(suggestion: suggestion).text.quoted)?",
                otherwise: refusal)
            let deleted: Deleted<Suggestion> = try member.delete(suggestion: suggestion)
            return try context.console.present(
                deleted, records: [[suggestion]], saying: "Deleted suggestion \(suggestion).")
        }
        if let prompt { try confirm(member.deletable(ids).whistles, with: prompt) }
        let reply: Deleted<Whistle> = try member.delete(ids)
        let deleted: [Whistle.ID] = reply.deleted
        try context.console.present(
            reply, records: deleted.map { [$0] },
            saying: "Deleted \(deleted.count == 1 ? "whistle" : "whistles") \(deleted.map(\.description).listed()).")
    }

    private static func confirm(_ whistles: [Whistle], with prompt: Prompt) throws {
        let lines: [Text] = whistles.map { "\($0.id, .bold)  \($0.brief)  \($0.about)" }
        prompt.console.note(lines: lines.map { $0.truncated(to: prompt.console.width) })
        let suggestions: Int = whistles.reduce(0) { $0 &+ $1.suggestionCount }
        let others: String = suggestions == 0 ? "" : " and \(suggestions.counting("suggestion"))"
        try prompt.confirm("Delete \(whistles.count.counting("recording"))\(others) for good?", otherwise: refusal)
    }
}
