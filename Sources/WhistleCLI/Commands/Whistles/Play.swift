import WhistleAudio
import WhistleKit
import WhistleSystem

enum Play: Command {
    static let declaration: Declaration = Declaration(
        name: "play", summary: "Play a whistle", operands: [.whistle], options: [.at, .seconds],
        examples: ["play 12", "play 12 --at 1:30 --seconds 10"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let part: AudioPart = try arguments.audioPart()
        let member: any Member = try context.member()
        context.console.hint("Playing whistle \(id) (\(try member.detail(of: id).whistle.brief)). Ctrl-C stops.")
        try context.play(id, part: part, for: member)
        try context.console.present(played: id)
    }
}

enum PlayExport: Command {
    private static let formats: [String] = ExportFormat.all.map(\.description)
    private static let output: Option = Option(
        "output", letter: "o", value: "FILE", "Where to write it; - for stdout. whistle-ID.wav by default",
        completion: .files)
    private static let format: Option = Option(
        "format", value: "FORMAT", "\(formats.listed(with: "or")); by default from FILE's ending",
        completion: .words(formats))
    private static let play: Option = Option("play", "Play it as well")

    static let declaration: Declaration = Declaration(
        name: "play-export", summary: "Write a whistle to a playable file",
        discussion:
            "It keeps the channels, rate and depth where the format can. midi is the notes that were heard, and "
            + "original the stored bytes, tags and all.",
        operands: [.whistle], options: [output, format, play, .force, .at, .seconds],
        examples: ["play-export 12", "play-export 12 -o tune.mp3 --at 5 --seconds 10", "play-export 12 -o tune.mid"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let output: FilePath? = try arguments.output(Self.output)
        let part: AudioPart = try arguments.audioPart()
        let chosen: ExportFormat? = try arguments.checked(Self.format)
        try requireWhole(ifOriginal: chosen, arguments)
        let member: any Member = try context.member()
        let ending: FileEnding = try member.detail(of: id).ending
        let folder: FilePath? = output.flatMap { FileSystem.isFolder($0) && $0 != "-" ? $0 : nil }
        let named: FilePath? = folder == nil ? output : nil
        let format: ExportFormat =
            try chosen ?? named.map { try ExportFormat(suiting: $0, original: ending) } ?? .converted(.wav)
        try requireWhole(ifOriginal: format, arguments)
        if format != .original, let named, named.ending != nil, let implied = ExportFormat(suiting: named),
            implied != format
        {
            context.console.warn("\(named.name) will hold \(format), whatever its name says")
        }
        let name = FilePath("whistle-\(id).\(format.ending ?? ending.description)")
        try context.deliverAudio(to: named ?? folder.map { $0 / name } ?? name, format: format) {
            try member.writeSound(of: id, as: format, part: part, into: $0)
        }
        do {
            if arguments.has(play) { try context.play(id, part: part, for: member) }
        } catch {
            // The file is written and reported, and stdout has room for only that one document.
            context.console.complain(error)
            throw Exit.failure
        }
    }

    private static func requireWhole(ifOriginal format: ExportFormat?, _ arguments: Arguments) throws {
        guard format == .original, arguments.has(.at) || arguments.has(.seconds) else { return }
        throw WhistleError.usage(
            "the original cannot be cut", remedy: "Choose another format, or drop --at and --seconds.")
    }
}
