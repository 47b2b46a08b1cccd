import WhistleAudio
import WhistleKit
import WhistleSystem

struct PlayExport: Command {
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

    private let id: Whistle.ID
    private let output: FilePath?
    private let format: ExportFormat?
    private let part: AudioPart

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        output = try arguments.output(Self.output)
        part = try arguments.audioPart()
        format = try arguments.checked(Self.format)
    }

    func run(in context: Context) throws {
        if let format { try requireWholeOriginal(format, in: context) }
        let member: any Member = try context.member()
        let ending: FileEnding = try member.detail(of: id).ending
        let folder: FilePath? = output.flatMap { FileSystem.isFolder($0) && $0 != "-" ? $0 : nil }
        let named: FilePath? = folder == nil ? output : nil
        let format: ExportFormat =
            try format ?? named.map { try ExportFormat(suiting: $0, original: ending) } ?? .converted(.wav)
        try requireWholeOriginal(format, in: context)
        if format != .original, let named, named.ending != nil, let implied = ExportFormat(suiting: named),
            implied != format
        {
            context.console.warn("\(named.name) will hold \(format), whatever its name says")
        }
        let name: FilePath = FilePath("whistle-\(id).\(format.ending ?? ending.description)")
        try context.deliverAudio(to: named ?? folder.map { $0 / name } ?? name, format: format) {
            try member.writeSound(of: id, as: format, part: part, into: $0)
        }
        do {
            if context.arguments.has(Self.play) { try context.play(id, part: part, for: member) }
        } catch {
            // The file is written and reported, and stdout has room for only that one document.
            context.console.complain(error)
            throw Exit.failure
        }
    }

    private func requireWholeOriginal(_ format: ExportFormat, in context: Context) throws {
        guard format == .original, context.arguments.has(.at) || context.arguments.has(.seconds) else { return }
        throw WhistleError.usage(
            "the original cannot be cut", remedy: "Choose another format, or drop --at and --seconds.")
    }
}
