import WhistleKit

struct Clip: Command {
    static let declaration: Declaration = Declaration(
        name: "clip", summary: "Make a new whistle of a part of another",
        discussion: "It gets the genre, comments, privacy and date of the original, which stays as it is.",
        operands: [.whistle], options: [.at, .seconds], examples: ["clip 12 --at 1:30 --seconds 10"])

    private let id: Whistle.ID
    private let cut: Cut

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        cut = try Cut(at: arguments.start(), seconds: arguments.length())
        guard cut.at != nil || cut.seconds != nil else {
            throw WhistleError.usage("clip needs --at, --seconds or both")
        }
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        try context.console.announce(member.clip(id, cut), by: member)
    }
}
