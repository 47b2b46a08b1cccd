import WhistleKit

struct Genres: Command {
    static let declaration: Declaration = Declaration(
        name: "genres", summary: "List the genres, with counts", examples: ["genres"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let genres: [GenreSummary] = try context.whistler().genres()
        try context.console.present(
            JSON.object(["genres": genres]), records: genres.map { [$0.name, $0.count, $0.solved, $0.isFollowed] }
        ) { Self.table(genres, width: $0) }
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

    init(_ arguments: Arguments) throws { name = try GenreName(arguments.words.joined(separator: " ")) }

    func run(in context: Context) throws {
        let (stored, isNew): (String, Bool) = try context.whistler().addGenre(name)
        try context.console.present(
            JSON.object(["name": stored, "added": isNew]), records: [[stored]],
            saying: isNew ? "Added the genre \(stored, .cyan)." : "The genre \(stored, .cyan) is there already.")
    }
}
