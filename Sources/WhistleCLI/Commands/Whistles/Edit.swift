import WhistleKit

struct Edit: Command {
    private static let recorded: Option = Option("recorded", value: "DATE", "When the sound was made")
    private static let isPublic: Option = Option("public", "Let everyone hear it")
    private static let ifVersion: Option = Option(
        "if-version", value: "N", "Refuse if someone changed it after version N")

    static let declaration: Declaration = Declaration(
        name: "edit", summary: "Change the genre, comments, date or privacy",
        discussion: "It changes all of the whistles or none.",
        operands: [Operand("ID", "The whistles' ids", count: .oneOrMore, completion: .stored(.whistles))],
        options: [.genre, .comments, recorded, .isPrivate, isPublic, ifVersion, .override],
        examples: ["edit 12 13 --genre soul", "edit 12 --comments \"from an advert\" --if-version 1"])

    private let ids: [Whistle.ID]
    private var edit: WhistleEdit = WhistleEdit()

    init(_ arguments: Arguments) throws {
        ids = try arguments.ids()
        edit.genre = try arguments.checked(.genre)
        edit.comments = try arguments.checked(.comments)
        edit.isPrivate = try arguments.choice(yes: .isPrivate, no: Self.isPublic)
        edit.recorded = try arguments.checked(Self.recorded)
        edit.expectedVersion = try arguments.count(Self.ifVersion)
    }

    func run(in context: Context) throws {
        let edited: WhistleList = try context.member().edit(ids, edit)
        guard !context.console.wantsJSON else { return try context.console.print(json: edited) }
        var listing: WhistleListing = WhistleListing(on: context.console)
        try listing.print(edited.whistles)
    }
}
