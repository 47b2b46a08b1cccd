import WhistleAudio
import WhistleKit
import WhistleSystem

struct PlaySong: Command {
    static let declaration: Declaration = Declaration(
        name: "songs play", summary: "Play a song, to check a match by ear",
        discussion: "A server gives at most \(Int(Song.excerptSeconds)) seconds.",
        operands: [Operand("SID", "The song's id", completion: .stored(.songs))], options: [.at, .seconds],
        examples: ["songs play 12 --at 1:05"])

    private let id: Song.ID
    private let part: AudioPart

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        part = try arguments.audioPart()
    }

    func run(in context: Context) throws {
        let sound: (file: File, part: AudioPart) = try context.member().soundForPlaying(song: id, part: part)
        context.console.hint("Playing song \(id). Ctrl-C stops.")
        try WhistleError.about("play song \(id)") { try context.audio.playMusic(sound.file, part: sound.part) }
        try context.console.present(played: id)
    }
}
