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
            "It keeps the channels, rate and depth where the format can. original is the stored bytes, tags and all.",
        operands: [.whistle], options: [output, format, play, .force, .at, .seconds],
        examples: ["play-export 12", "play-export 12 -o tune.mp3 --at 5 --seconds 10"])

    private let id: Whistle.ID
    private let output: FilePath?
    private let format: ExportFormat?
    private let part: AudioPart

    init(_ arguments: Arguments) throws {
        (id, output, part) = (try arguments.id(), try arguments.output(Self.output), try arguments.audioPart())
        format = try arguments.text(Self.format).map(ExportFormat.init)
    }

    func run(in context: Context) throws {
        if let format { try requireWholeOriginal(format, in: context) }
        let whistler: Whistler = try context.whistler()
        let sound: Playable = try whistler.playable(id)
        let folder: FilePath? = output.flatMap { FileSystem.isFolder($0) && $0 != "-" ? $0 : nil }
        let named: FilePath? = folder == nil ? output : nil
        let format: ExportFormat = try format ?? named.map { try .suiting($0, sound) } ?? .converted(.wav)
        try requireWholeOriginal(format, in: context)
        if case .converted(let chosen) = format, let named, named.ending != nil,
            let implied = AudioFormat(suiting: named), implied != chosen
        {
            context.console.warn("\(named.name) will hold \(chosen.rawValue), whatever its name says")
        }
        let name: FilePath = FilePath(
            "whistle-\(id).\(format == .original ? sound.originalEnding : format.description)")
        try context.deliverAudio(to: named ?? folder.map { $0 / name } ?? name, format: format, for: whistler) {
            try sound.write(as: format, part: part, into: $0)
        }
        do {
            if context.arguments.has(Self.play) { try sound.play(part: part) }
        } catch {
            // The file is written and reported, and stdout has room for only that one document.
            context.console.complain(WhistleError(error))
            throw Exit.failure
        }
    }

    private func requireWholeOriginal(_ format: ExportFormat, in context: Context) throws {
        guard format == .original, context.arguments.has(.at) || context.arguments.has(.seconds) else { return }
        throw WhistleError.usage(
            "the original cannot be cut", remedy: "Choose another format, or drop --at and --seconds.")
    }
}

extension Arguments {
    /// Where to write sound; `-` is standard output, which cannot hold JSON too.
    func output(_ option: Option) throws -> FilePath? {
        guard path(option) != "-" || !has(.json) else { throw WhistleError.usage("-o - and --json do not go together") }
        return path(option)
    }
}

extension Context {
    /// Lets `write` fill a file and return its seconds, then sends it to `target` and prints where it went.
    func deliverAudio(to target: FilePath, format: ExportFormat, for whistler: Whistler, write: (File) throws -> Double)
        throws
    {
        guard target != "-" else {
            guard console.mode != .terminal else {
                throw WhistleError.usage(
                    "sound cannot be written to a terminal", remedy: "Pipe it into a program, or name a file.")
            }
            _ = try File.standardOutput.receive(from: write)
            return
        }
        let duration: Double = try whistler.write(to: target, replacing: arguments.has(.force), write)
        try console.present(
            JSON.object(["path": target, "format": format.description, "duration": duration.rounded(places: 3)]),
            records: [[target]]
        ) { _ in ["\(target)"] }
    }
}
