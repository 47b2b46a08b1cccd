import WhistleAudio
import WhistleKit

struct Play: Command {
    static let declaration: Declaration = Declaration(
        name: "play", summary: "Play a whistle", operands: [.whistle], options: [.at, .seconds],
        examples: ["play 12", "play 12 --at 1:30 --seconds 10"])

    private let id: Whistle.ID
    private let part: AudioPart

    init(_ arguments: Arguments) throws { (id, part) = (try arguments.id(), try arguments.audioPart()) }

    func run(in context: Context) throws {
        let sound: Playable = try context.whistler().playable(id)
        context.console.hint("Playing whistle \(id) (\(sound.whistle.brief)). Ctrl-C stops.")
        try sound.play(part: part)
        try context.console.present(JSON.object(["played": id]), records: []) { _ in [] }
    }
}
