import WhistleAudio
import WhistleKit
import WhistleMelody
import WhistleSystem

struct Identify: Command {
    private static let limit: Option = Option(
        "limit", letter: "n", value: "N", "How many songs to show; \(Identification.defaultLimit) by default")
    private static let suggest: Option = Option("suggest", "Add a confident match as a suggestion, once")
    private static let unsolved: Option = Option("unsolved", "Try every unsolved whistle")

    static let declaration: Declaration = Declaration(
        name: "identify", summary: "Name the tune in a whistle, a file or the microphone",
        discussion: """
            It compares one melodic line with the written tunes and the solved whistles in the store, in any key and \
            tempo, and listens to the first 30 seconds unless told otherwise. 12 is an id, and ./12 a file.
            """,
        operands: [
            Operand(
                "ID|FILE", "What to listen to; - for stdin, nothing for the microphone", count: .optional,
                completion: .files)
        ],
        options: [limit, suggest, unsolved, .at, .seconds, .device],
        examples: ["identify", "identify memo.m4a --at 12", "identify --unsolved --suggest"])

    private let operand: FilePath?
    private let id: Whistle.ID?
    private let limit: Int
    private let listening: Listening
    private let suggests: Bool

    init(_ arguments: Arguments) throws {
        operand = arguments.operands.first
        id = arguments.words.first?.isDigits == true ? try arguments.id() : nil
        limit = try arguments.count(Self.limit) ?? Identification.defaultLimit
        listening = try Listening(at: arguments.start(), seconds: arguments.length())
        suggests = arguments.has(Self.suggest)
        guard operand == nil || !arguments.has(Self.unsolved) else {
            throw WhistleError.usage("--unsolved takes no id or file")
        }
        guard !suggests || id != nil || arguments.has(Self.unsolved) else {
            throw WhistleError.usage("--suggest needs a whistle's id, or --unsolved")
        }
    }

    func run(in context: Context) throws {
        let whistler: Whistler = try context.whistler()
        guard !context.arguments.has(Self.unsolved) else {
            return try identifyUnsolved(for: whistler, on: context.console)
        }
        let songbook: Background<Songbook> = Background { try whistler.songbook() }
        let heard: Melody?
        if let id {
            heard = try whistler.melody(of: whistler.whistle(id), listening)
        } else if let operand {
            heard = try whistler.melody(in: AudioInput(operand: operand), listening)
        } else {
            // Nobody should whistle into the microphone only to hear that the library is empty.
            _ = try songbook.value()
            heard = try listen(with: whistler, in: context)
        }
        guard let melody = heard else { throw WhistleError.noMelodyHeard }
        let result: Identification = try songbook.value().identify(melody, from: id, limit: limit)
        let suggestion: Suggestion? = try id.flatMap { try suggest(result, on: $0, for: whistler) }
        try context.console.present(
            suggests ? result.json.adding(["suggestion": suggestion]) : result.json, records: result.records
        ) { Chart.melody(melody.pitches, width: $0) + [""] + result.lines(width: $0) }
        if let suggestion, !context.console.wantsJSON {
            context.console.note("Added it as suggestion \(suggestion.id).")
        }
        if let first = result.matches.first { context.console.hint("Check by ear: whistle \(first.playCommand)") }
        if id == nil, !result.isConfident {
            context.console.hint("This was not stored. `whistle record` keeps a tune for others to name.")
        }
    }

    private func listen(with whistler: Whistler, in context: Context) throws -> Melody? {
        try Interrupts.catching {
            let microphone: Microphone = try whistler.audio.openMicrophone(device: context.arguments.text(.device))
            let capture: Capture = Capture(
                activity: "Listening", microphone: microphone,
                seconds: min(listening.start + listening.seconds, Listening.longestSeconds),
                isInteractive: context.prompt != nil, console: context.console)
            var samples: [Float] = []
            if case .failed(let error) = capture.run(keep: { samples += $0.map { Float($0) / 32_768 } }) {
                context.console.warn(error.message)
            }
            let skipped: Int = Int(listening.start * Double(microphone.sampleRate))
            return Melody(samples: Array(samples.dropFirst(skipped)), sampleRate: microphone.sampleRate)
        }
    }

    private func suggest(_ result: Identification, on id: Whistle.ID, for whistler: Whistler) throws -> Suggestion? {
        guard suggests, let answer = result.answer else { return nil }
        return try whistler.suggest(answer, on: id)
    }

    private func identifyUnsolved(for whistler: Whistler, on console: Console) throws {
        var results: [JSON] = []
        try whistler.identifyUnsolved(listening, limit: limit) { id, outcome in
            let result: Identification = (try? outcome.get()) ?? .nothing
            let suggestion: Suggestion? = try suggest(result, on: id, for: whistler)
            var problem: String?
            if case .failure(let error) = outcome { problem = error.message }
            guard !console.wantsJSON else {
                let members: [JSON.Member] = JSON.object(["whistleId": id]).members + result.json.members
                return results.append(JSON.members(members).adding(["suggestion": suggestion, "problem": problem]))
            }
            let verdict: Text = problem.map { Text($0, .dim) } ?? result.verdict
            try console.present(result, records: result.records.prefix(1).map { [id] + $0 }) { width in
                [verdict, suggestion == nil ? "" : "Suggested."].joined(by: " ").hanging(
                    from: "Whistle \(id, .bold): ", width: width)
            }
        }
        if console.wantsJSON { try console.print(.object(["results": results])) }
    }
}
