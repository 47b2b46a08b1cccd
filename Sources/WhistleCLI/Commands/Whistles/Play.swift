import WhistleAudio
import WhistleKit

struct Play: Command {
    static let declaration: Declaration = Declaration(
        name: "play", summary: "Play a whistle", operands: [.whistle], options: [.at, .seconds],
        examples: ["play 12", "play 12 --at 1:30 --seconds 10"])

    private let id: Whistle.ID
    private let part: AudioPart

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        part = try arguments.audioPart()
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        context.console.hint("Playing whistle \(id) (\(try member.detail(of: id).whistle.brief)). Ctrl-C stops.")
        try context.play(id, part: part, for: member)
        try context.console.present(played: id)
    }
}
