import WhistleKit

struct Show: Command {
    static let declaration: Declaration = Declaration(
        name: "show", summary: "Show a whistle, its melody and its suggestions", operands: [.whistle],
        examples: ["show 12"])

    private let id: Whistle.ID

    init(_ arguments: Arguments) throws { id = try arguments.id() }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        let detail: WhistleDetail = try member.detail(of: id)
        try context.console.present(
            detail.whistle.adding(["suggestions": detail.suggestions, "folder": detail.folder]),
            records: [WhistleListing.record(of: detail.whistle)]
                + detail.suggestions.map { [$0.id, $0.created, $0.author, $0.text] }
        ) { WhistleCard(detail: detail, curve: try? member.curve(of: id)).lines(width: $0) }
        guard detail.whistle.solution == nil else { return }
        let mayAccept: Bool = try member.person.isNamed(detail.whistle.author) && !detail.suggestions.isEmpty
        context.console.hint(
            "`whistle play \(id)` plays it; "
                + (mayAccept ? "`whistle solve \(id) SID` accepts a suggestion." : "`whistle suggest \(id)` names it."))
    }
}
