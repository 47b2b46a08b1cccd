import WhistleKit
import WhistleSystem

struct Backup: Command {
    static let declaration: Declaration = Declaration(
        name: "backup", summary: "Copy the whole store, while it is in use",
        discussion: "The copy is a store itself, with everyone's private whistles in it. Use it with --store.",
        operands: [Operand("FILE", "The copy", completion: .files)], options: [.force],
        examples: ["backup ~/whistle-backup.db"])

    private let target: FilePath

    init(_ arguments: Arguments) { target = arguments.operands[0] }

    func run(in context: Context) throws {
        let size: Int = try context.storeFile().upkeep.backUp(to: target, replacing: context.arguments.has(.force))
        try context.warnOfMissingStore()
        try context.console.present(
            ["path": target, "bytes": size] as JSONObject, records: [[target, size]],
            saying: "Backed up to \(target) (\(size.byteSize)).")
    }
}
