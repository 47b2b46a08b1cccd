import WhistleKit

struct Similar: Command {
    private static let all: Option = Option("all", letter: "a", "Group all whistles by their tune")

    static let declaration: Declaration = Declaration(
        name: "similar", summary: "Find whistles that hold the same tune",
        discussion: "It needs no library, and takes solved and unsolved whistles alike.",
        operands: [Operand("ID", "The whistle's id", count: .optional, completion: .stored(.whistles))], options: [all],
        examples: ["similar 12", "similar --all"])

    private let id: Whistle.ID?

    init(_ arguments: Arguments) throws {
        guard arguments.operands.isEmpty == arguments.has(Self.all) else {
            throw WhistleError.usage("similar needs either a whistle's id or --all")
        }
        id = arguments.has(Self.all) ? nil : try arguments.id() as Whistle.ID
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        if let id {
            try list(similarTo: id, for: member, on: context.console)
        } else {
            try group(for: member, on: context.console)
        }
    }

    private func list(similarTo id: Whistle.ID, for member: any Member, on console: Console) throws {
        let found: SimilarWhistles = try ProgressBar.showing("Listening", on: console) {
            try member.similar(to: id, hearing: $0.update)
        }
        try console.present(found, records: found.similar.map { [$0.whistleID, $0.score] }) { width in
            Table.lines(
                [.init("SCORE", .number), .init("ID", .number), .init("BY"), .init("ABOUT")],
                found.similar.map { [Text($0.score.percent)] + cells(of: $0.whistleID, for: member) }, width: width)
        }
        if found.similar.isEmpty { console.hint("No other whistle sounds like this one.") }
    }

    private func group(for member: any Member, on console: Console) throws {
        let found: SimilarGroups = try ProgressBar.showing("Listening", on: console) {
            try member.similarGroups(hearing: $0.update)
        }
        try console.present(found, records: found.groups.map { $0 }) { width in
            let rows: [[Text]] = found.groups.enumerated().flatMap { number, ids in
                ids.map { [$0 == ids.first ? "\(number + 1)" : ""] + cells(of: $0, for: member) }
            }
            return Table.lines(
                [.init("GROUP", .number), .init("ID", .number), .init("BY"), .init("ABOUT")], rows, width: width)
        }
        if found.groups.isEmpty { console.hint("No two whistles sound alike.") }
    }

    private func cells(of id: Whistle.ID, for member: any Member) -> [Text] {
        let whistle: Whistle? = try? member.detail(of: id).whistle
        return ["\(id, .bold)", Text(whistle?.author ?? ""), whistle?.about ?? ""]
    }
}
