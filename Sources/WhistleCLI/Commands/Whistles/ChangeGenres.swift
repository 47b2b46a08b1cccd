import WhistleKit

struct RenameGenre: Command {
    static let declaration: Declaration = Declaration(
        name: "genres rename", summary: "Rename a genre, or merge it into another",
        operands: [
            Operand("OLD", "The genre", completion: .stored(.genres)),
            Operand("NEW", "Its new name, or the genre to merge it into", completion: .stored(.genres)),
        ], examples: ["genres rename Soul \"Soul and funk\""])

    private let names: [GenreName]

    init(_ arguments: Arguments) throws { names = try arguments.words.map(GenreName.init(_:)) }

    func run(in context: Context) throws {
        let genre: RenamedGenre = try context.host().renameGenre(names[0], to: names[1])
        try context.console.present(
            genre, records: [[genre.from, genre.to, genre.merged]],
            saying: genre.merged
                ? "Merged \(genre.from, .cyan) into \(genre.to, .cyan)."
                : "Renamed \(genre.from, .cyan) to \(genre.to, .cyan).")
    }
}

struct RemoveGenre: Command {
    static let declaration: Declaration = Declaration(
        name: "genres remove", summary: "Remove a genre; its whistles move to Unknown",
        operands: [Operand("NAME", "The genre", count: .oneOrMore, completion: .stored(.genres))],
        examples: ["genres remove Metal"])

    private let name: GenreName

    init(_ arguments: Arguments) throws { name = try GenreName(arguments.phrase()) }

    func run(in context: Context) throws {
        let genre: RemovedGenre = try context.host().removeGenre(name)
        try context.console.present(
            genre, records: [[genre.removed]],
            saying:
                "Removed the genre \(genre.removed, .cyan). Any whistles of it are in \(GenreName.unknown, .cyan) now.")
    }
}
