import WhistleKit

struct Genres: Command {
    static let declaration: Declaration = Declaration(
        name: "genres", summary: "List the genres, with counts", examples: ["genres"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let list: GenreList = try context.member().genres()
        try context.console.present(
            list, records: list.genres.map { [$0.name, $0.count, $0.solved, $0.isFollowed] }
        ) { Self.table(list.genres, width: $0) }
    }

    static func table(_ genres: [GenreSummary], width: Int) -> [Text] {
        Table.lines(
            [.init("GENRE"), .init("WHISTLES", .number), .init("SOLVED", .number), .init("", .whole)],
            genres.map {
                [
                    Text($0.name, .cyan), Text($0.count.grouped), Text($0.solved.grouped),
                    $0.isFollowed ? "following" : "",
                ]
            },
            width: width)
    }
}

struct AddGenre: Command {
    static let declaration: Declaration = Declaration(
        name: "genres add", summary: "Add a genre", operands: [Operand("NAME", "The new genre", count: .oneOrMore)],
        examples: ["genres add Bossa Nova"])

    private let name: GenreName

    init(_ arguments: Arguments) throws { name = try GenreName(arguments.phrase()) }

    func run(in context: Context) throws {
        let genre: AddedGenre = try context.member().addGenre(name)
        try context.console.present(
            genre, records: [[genre.name]],
            saying: genre.added
                ? "Added the genre \(genre.name, .cyan)." : "The genre \(genre.name, .cyan) is there already.")
    }
}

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
