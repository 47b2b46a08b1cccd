import WhistleKit

struct RemoveTunes: Command {
    static let declaration: Declaration = Declaration(
        name: "tunes remove", summary: "Remove written tunes",
        operands: [Operand("TID", "The tunes' ids", count: .oneOrMore, completion: .stored(.tunes))],
        examples: ["tunes remove 3 4"])

    private let ids: [Tune.ID]

    init(_ arguments: Arguments) throws { ids = try arguments.ids() }

    func run(in context: Context) throws {
        let tunes: [Tune] = try context.storeFile().tuneLibrary.remove(ids)
        try context.console.present(
            ["removed": tunes.map(\.id)], records: tunes.map { [$0.id] },
            saying: "Removed \(tunes.count == 1 ? tunes[0].title : tunes.count.counting("tune")).")
    }
}
