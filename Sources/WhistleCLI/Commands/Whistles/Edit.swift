import WhistleKit

enum Edit: Command {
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

    static func run(_ arguments: Arguments, in context: Context) throws {
        let ids: [Whistle.ID] = try arguments.ids()
        var edit = WhistleEdit()
        edit.genre = try arguments.checked(.genre)
        edit.comments = try arguments.checked(.comments)
        edit.isPrivate = try arguments.choice(yes: .isPrivate, no: isPublic)
        edit.recorded = try arguments.checked(recorded)
        edit.expectedVersion = try arguments.count(ifVersion)
        let edited: WhistleList = try context.member().edit(ids, edit)
        guard !context.console.wantsJSON else { return try context.console.print(json: edited) }
        var listing = WhistleListing(console: context.console)
        try listing.print(edited.whistles)
    }
}

enum Clip: Command {
    static let declaration: Declaration = Declaration(
        name: "clip", summary: "Make a new whistle of a part of another",
        discussion: "It gets the genre, comments, privacy and date of the original, which stays as it is. "
            + "A clip of someone else's whistle is hidden while that is private, and is deleted with it.",
        operands: [.whistle], options: [.at, .seconds], examples: ["clip 12 --at 1:30 --seconds 10"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let cut = try Cut(at: arguments.start(), seconds: arguments.length())
        guard cut.at != nil || cut.seconds != nil else {
            throw WhistleError.usage("clip needs --at, --seconds or both")
        }
        let member: any Member = try context.member()
        try context.console.announce(member.clip(id, cut), by: member)
    }
}
