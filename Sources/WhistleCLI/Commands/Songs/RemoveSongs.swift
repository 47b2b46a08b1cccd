import WhistleKit
import WhistleSystem

struct RemoveSongs: Command {
    static let declaration: Declaration = Declaration(
        name: "songs remove", summary: "Forget songs, and leave their files alone",
        discussion:
            "12 is an id, and ./12 a path. `songs update` leaves them out until they change or are added again.",
        operands: [Operand("SID|PATH", "The songs' ids, or one file or folder", count: .oneOrMore, completion: .files)],
        examples: ["songs remove 3 4", "songs remove ~/Music/Podcasts"])

    private let ids: [Song.ID]
    private let path: FilePath?

    init(_ arguments: Arguments) throws {
        let areIDs: Bool = arguments.words.allSatisfy(\.isDigits)
        guard areIDs || arguments.words.count == 1 else {
            throw WhistleError.usage("songs remove takes ids, or one path")
        }
        ids = areIDs ? try arguments.ids() : []
        path = areIDs ? nil : arguments.operands.first
    }

    func run(in context: Context) throws {
        let library: SongLibrary = try context.storeFile().songLibrary
        let songs: [Song] = try path.map(library.remove(under:)) ?? library.remove(ids)
        try context.console.present(
            ["removed": songs.map(\.id)], records: songs.map { [$0.id] },
            saying: "Forgot \(songs.count == 1 ? songs[0].fullTitle : songs.count.counting("song")).")
    }
}
