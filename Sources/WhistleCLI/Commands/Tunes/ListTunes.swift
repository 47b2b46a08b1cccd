import WhistleKit

struct ListTunes: Command {
    private static let search: Option = Option(
        "search", letter: "s", value: "WORDS", "With all these in the title or file name")

    static let declaration: Declaration = Declaration(
        name: "tunes list", summary: "List the written tunes", options: [search, .pageLimit, .all, .after],
        examples: ["tunes list --search joy"])

    private let wanted: LibraryPage<Tune>

    init(_ arguments: Arguments) throws { wanted = try LibraryPage(arguments, search: Self.search) }

    func run(in context: Context) throws {
        let page: TunePage = try context.member().tunes(
            matching: wanted.search, after: wanted.after, limit: wanted.limit)
        let tunes: [Tune] = page.tunes
        try context.console.present(page, records: tunes.map(\.record)) { width in
            Table.lines(
                [.init("TID", .number), .init("TIME", .number), .init("TITLE")],
                tunes.map { ["\($0.id, .bold)", Text($0.duration.clock), "\($0.title)  \($0.source ?? "", .dim)"] },
                width: width)
        }
        context.console.pointToNextPage(page.next)
        guard tunes.isEmpty else { return }
        context.console.hint(
            wanted.search == nil ? "No tunes yet. `whistle tunes add --starter` adds some." : "No tunes match.")
    }
}

extension Tune {
    var record: PipeRecord { [id, title, source, duration] }
}
