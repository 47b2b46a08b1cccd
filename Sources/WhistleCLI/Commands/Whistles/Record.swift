import WhistleKit
import WhistleSystem

struct Record: Command {
    private static let from: Option = Option(
        "from", value: "FILE", "Take an audio file instead of the microphone; - for stdin", completion: .files)
    private static let yes: Option = Option("yes", letter: "y", "Keep the first take and ask nothing")

    static let declaration: Declaration = Declaration(
        name: "record", summary: "Record a whistle, or take one from a file",
        discussion: """
            On a terminal, Enter or Ctrl-C stops the take; you can then listen, record again or discard it. Otherwise \
            it stops at --seconds or a signal, and is saved. A take is lost only if you discard it.
            """,
        options: [from, .genre, .comments, .isPrivate, .seconds, .device, yes],
        slipHint: "To store a file, use `whistle record --from FILE`.",
        examples: ["record --genre jazz", "record --from memo.m4a --comments \"from a film, I think\""])

    private let details: WhistleDetails
    private let file: FilePath?
    private let seconds: Double?

    init(_ arguments: Arguments) throws {
        try arguments.requireAtMostOne(of: Self.from, .seconds)
        try arguments.requireAtMostOne(of: Self.from, .device)
        (details, file, seconds) = (try arguments.whistleDetails(), arguments.path(Self.from), try arguments.length())
        guard seconds ?? 0 <= Limits.recordingSeconds else { throw WhistleError.usage(Limits.recordingTooLong.message) }
    }

    func run(in context: Context) throws {
        let whistler: Whistler = try context.whistler()
        for path in whistler.takes.lostTakes() where path.resolved != file?.resolved {
            context.console.warn(ofTakeLeftAt: path)
        }
        try whistler.checkBeforeRecording(details)
        if let file {
            return try announce(record(file, with: whistler, on: context.console), by: whistler, on: context.console)
        }
        let studio: Studio = Studio(
            whistler: whistler, console: context.console, prompt: context.prompt,
            asksQuestions: !context.arguments.has(Self.yes), device: context.arguments.text(.device), seconds: seconds,
            given: details)
        let (recorded, wasInterrupted): (Recorded, Bool) = try studio.record()
        try announce(recorded, by: whistler, on: context.console)
        if wasInterrupted { throw Exit.interrupted }
    }

    private func record(_ file: FilePath, with whistler: Whistler, on console: Console) throws -> Recorded {
        if let take = whistler.takes.lostTake(at: file) { return try take.store(details, as: whistler) }
        guard file == "-" else { return try whistler.record(AudioInput(path: file), details) }
        // The other end may be a recorder, which Ctrl-C stops along with this program.
        return try Interrupts.catching {
            let input: AudioInput = try AudioInput(operand: file)
            let wasInterrupted: Bool = Interrupts.take() != nil
            do {
                let recorded: Recorded = try whistler.record(input, details)
                if wasInterrupted { console.warn("interrupted; the whistle has the sound that had arrived") }
                return recorded
            } catch {
                let code: WhistleError.Code = WhistleError(error).code
                if wasInterrupted, code == .badFile { throw Exit.interrupted }
                guard input.isFleeting, code != .badFile, code != .tooLarge,
                    let path = try? whistler.takes.shelve(input, isPrivate: details.isPrivate)
                else { throw error }
                throw WhistleError(error, takeKeptAt: path, details)
            }
        }
    }

    private func announce(_ recorded: Recorded, by whistler: Whistler, on console: Console) throws {
        let whistle: Whistle = recorded.whistle
        for warning in recorded.warnings { console.warn(warning) }
        try console.present(
            whistle, records: [[whistle.id]], saying: "Saved whistle \(whistle.id, .bold) (\(whistle.brief)).")
        let hints: Hints = whistler.hints(for: whistle)
        if let match = hints.match { console.note("That sounds like \(match.title, .green)\(match.title.fullStop)") }
        if let other = hints.soundalikes.first {
            console.note("Whistle \(other, .bold) sounds like the same tune, and is not solved yet.")
        }
    }
}

extension AudioInput {
    /// The file, or standard input for `-`.
    init(operand: FilePath) throws {
        guard operand == "-" else {
            try self.init(path: operand)
            return
        }
        guard !File.standardInput.isTerminal else {
            throw WhistleError.usage(
                "standard input is a terminal, not a recording", remedy: "Pipe one in, or name a file.")
        }
        try self.init(reading: .standardInput, source: nil)
    }
}
