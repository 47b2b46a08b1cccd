import WhistleKit
import WhistleSystem

struct Similar: Command {
    private static let all: Option = Option("all", letter: "a", "Group all whistles by their tune")

    static let declaration: Declaration = Declaration(
        name: "similar", summary: "Find whistles that hold the same tune",
        discussion: "It needs no library, takes solved and unsolved whistles alike, and stores nothing.",
        operands: [.sound], options: [all, .device],
        examples: ["similar", "similar 12", "similar idea.m4a", "similar --all"])

    private let operand: FilePath?
    private let id: Whistle.ID?

    init(_ arguments: Arguments) throws {
        operand = arguments.operands.first
        id = arguments.words.first?.isDigits == true ? try arguments.id() : nil
        guard operand == nil || !arguments.has(Self.all) else { throw WhistleError.usage("--all takes no id or file") }
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        let console: Console = context.console
        guard !context.arguments.has(Self.all) else { return try group(for: member, on: console) }
        let take: AudioInput? = operand == nil ? try context.listen(to: .opening, asking: nil).take : nil
        let found: SimilarWhistles = try ProgressBar.showing("Listening", on: console) { bar in
            try id.map { try member.similar(to: $0, hearing: bar.update) }
                ?? member.similar(to: take ?? AudioInput(operand: operand ?? "-"), hearing: bar.update)
        }
        try console.present(found, records: found.similar.map { [$0.whistleID, $0.score, $0.at] }) { width in
            Table.lines(
                [.init("SCORE", .number), .init("AT", .number), .init("ID", .number), .init("BY"), .init("ABOUT")],
                found.similar.map {
                    [Text($0.score.percent), Text($0.at.clock)] + cells(of: $0.whistleID, for: member)
                },
                width: width)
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
