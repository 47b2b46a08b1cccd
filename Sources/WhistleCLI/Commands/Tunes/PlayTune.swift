import WhistleKit
import WhistleSystem

struct PlayTune: Command {
    private static let output: Option = Option(
        "output", letter: "o", value: "FILE", "Write it to a sound or MIDI file instead; - for stdout",
        completion: .files)

    static let declaration: Declaration = Declaration(
        name: "tunes play", summary: "Whistle a tune, to check a match by ear", operands: [.tune],
        options: [.at, .seconds, output, .force],
        examples: ["tunes play 3 --at 8", "tunes play 3 -o tune.wav", "tunes play 3 -o tune.mid"])

    private let id: Tune.ID
    private let start: Double
    private let seconds: Double?
    private let output: FilePath?
    private let format: ExportFormat

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        start = try arguments.start() ?? 0
        seconds = try arguments.length()
        output = try arguments.output(Self.output)
        guard let suiting = ExportFormat(suiting: output ?? "-") else {
            throw WhistleError.usage(
                "cannot tell the format from the file's name",
                remedy: "End it in \(ExportFormat.all.compactMap(\.ending).map { "." + $0 }.listed(with: "or")).")
        }
        format = suiting
    }

    func run(in context: Context) throws {
        let detail: TuneDetail = try context.member().detail(ofTune: id)
        guard case .converted(let format) = format else {
            return try context.deliverAudio(to: output ?? "-", format: .midi) {
                try detail.writeMIDI(from: start, seconds: seconds, into: $0)
            }
        }
        func whistle(into file: File) throws -> Double {
            try detail.whistle(from: start, seconds: seconds, as: format, using: context.audio, into: file)
        }
        if let output {
            return try context.deliverAudio(to: output, format: .converted(format), write: whistle)
        }
        let sound: File = try File.scratch()
        _ = try whistle(into: sound)
        context.console.hint("Playing \(detail.tune.title). Ctrl-C stops.")
        try context.audio.play(sound, part: .whole)
        try context.console.present(played: id)
    }
}
