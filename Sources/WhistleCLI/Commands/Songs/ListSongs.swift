import WhistleKit

struct ListSongs: Command {
    private static let search: Option = Option(
        "search", letter: "s", value: "WORDS", "With all these in the title, artist or album")

    static let declaration: Declaration = Declaration(
        name: "songs list", summary: "List the songs that were learnt", options: [search, .pageLimit, .all, .after],
        examples: ["songs list --search beatles"])

    private let wanted: LibraryPage<Song>

    init(_ arguments: Arguments) throws { wanted = try LibraryPage(arguments, search: Self.search) }

    func run(in context: Context) throws {
        let page: SongPage = try context.storeFile().songLibrary.songs(
            matching: wanted.search, after: wanted.after, limit: wanted.limit)
        let songs: [Song] = page.songs
        try context.console.present(
            page, records: songs.map { [$0.id, $0.title, $0.artist, $0.album, $0.path, $0.duration] }
        ) { width in
            Table.lines(
                [.init("SID", .number), .init("TIME", .number), .init("SONG")],
                songs.map { ["\($0.id, .bold)", Text($0.duration.clock), "\($0.fullTitle)  \($0.album ?? "", .dim)"] },
                width: width)
        }
        context.console.pointToNextPage(page.next)
        guard songs.isEmpty else { return }
        context.console.hint(
            wanted.search == nil ? "No songs yet. `whistle songs add ~/Music` learns yours." : "No songs match.")
    }
}
