import WhistleKit

enum Genres: Command {
    static let declaration: Declaration = Declaration(
        name: "genres", summary: "List the genres, with counts", examples: ["genres"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let list: GenreList = try context.member().genres()
        try context.console.present(
            list, records: list.genres.map { [$0.name, $0.count, $0.solved, $0.isFollowed] }
        ) { table(list.genres, width: $0) }
    }

    static func table(_ genres: [GenreSummary], width: Int) -> [Text] {
        Table.lines(
            [("GENRE", .flexible), ("WHISTLES", .number), ("SOLVED", .number), ("", .whole)],
            genres.map {
                [
                    Text($0.name, .cyan), Text($0.count.grouped), Text($0.solved.grouped),
                    $0.isFollowed ? "following" : "",
                ]
            },
            width: width)
    }
}

enum AddGenre: Command {
    static let declaration: Declaration = Declaration(
        name: "genres add", summary: "Add a genre", operands: [Operand("NAME", "The new genre", count: .oneOrMore)],
        examples: ["genres add Bossa Nova"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let name = try GenreName(arguments.phrase())
        let genre: AddedGenre = try context.member().addGenre(name)
        try context.console.present(
            genre, records: [[genre.name]],
            saying: genre.added
                ? "Added the genre \(genre.name, .cyan)." : "The genre \(genre.name, .cyan) is there already.")
    }
}

enum RenameGenre: Command {
    static let declaration: Declaration = Declaration(
        name: "genres rename", summary: "Rename a genre, or merge it into another",
        operands: [
            Operand("OLD", "The genre", completion: .stored(.genres)),
            Operand("NEW", "Its new name, or the genre to merge it into", completion: .stored(.genres)),
        ], examples: ["genres rename Soul \"Soul and funk\""])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let names: [GenreName] = try arguments.words.map(GenreName.init(_:))
        let genre: RenamedGenre = try context.host().renameGenre(names[0], to: names[1])
        try context.console.present(
            genre, records: [[genre.from, genre.to, genre.merged]],
            saying: genre.merged
                ? "Merged \(genre.from, .cyan) into \(genre.to, .cyan)."
                : "Renamed \(genre.from, .cyan) to \(genre.to, .cyan).")
    }
}

enum RemoveGenre: Command {
    static let declaration: Declaration = Declaration(
        name: "genres remove", summary: "Remove a genre; its whistles move to Unknown",
        operands: [Operand("NAME", "The genre", count: .oneOrMore, completion: .stored(.genres))],
        examples: ["genres remove Metal"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let name = try GenreName(arguments.phrase())
        let genre: RemovedGenre = try context.host().removeGenre(name)
        try context.console.present(
            genre, records: [[genre.removed]],
            saying:
                "Removed the genre \(genre.removed, .cyan). Any whistles of it are in \(GenreName.unknown, .cyan) now.")
    }
}
