import WhistleKit
import WhistleSystem

struct RemoveTunes: Command {
    static let declaration: Declaration = Declaration(
        name: "tunes remove", summary: "Remove written tunes",
        discussion:
            "A path removes the tunes that came from there, and leaves the files. Write ./12 for a file named 12.",
        operands: [
            Operand("TID|PATH", "Ids, or files, folders and archives", count: .oneOrMore, completion: .stored(.tunes))
        ],
        examples: ["tunes remove 3 4", "tunes remove ringtones.zip"])

    private let ids: [Tune.ID]
    private let paths: [FilePath]

    init(_ arguments: Arguments) throws {
        // An empty word is no id either, and as a path it would mean the present folder.
        func isPath(_ operand: FilePath) -> Bool { !operand.bytes.isEmpty && !operand.description.isDigits }
        paths = arguments.operands.filter(isPath)
        ids = try arguments.operands.filter { !isPath($0) }.map { try Tune.ID(typed: $0.description) }
    }

    func run(in context: Context) throws {
        let tunes: [Tune] = try context.storeFile().tuneLibrary.remove(ids, from: paths)
        try context.console.present(
            ["removed": tunes.map(\.id)], records: tunes.map { [$0.id] },
            saying: "Removed \(tunes.count == 1 ? tunes[0].title : tunes.count.counting("tune")).")
    }
}
