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
        details = try arguments.whistleDetails()
        file = arguments.path(Self.from)
        seconds = try arguments.length()
        guard seconds ?? 0 <= Limits.recordingSeconds else { throw WhistleError.usage(Limits.recordingTooLong.message) }
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        for path in try context.takes.lostTakes() where path.resolved != file?.resolved {
            context.warn(ofTakeLeftAt: path)
        }
        try member.checkBeforeRecording(details)
        guard let file else {
            let studio = Studio(
                context: context, member: member, asksQuestions: !context.arguments.has(Self.yes), seconds: seconds,
                given: details)
            let outcome: (recorded: Recorded, wasInterrupted: Bool) = try studio.record()
            try context.console.announce(outcome.recorded, by: member)
            if outcome.wasInterrupted { throw Exit.interrupted }
            return
        }
        let recorded: Recorded =
            try file == "-"
            ? recordStandardInput(by: member, in: context)
            : context.delivering(to: member) { try $0.deliver(fileAt: file, details) }
        try context.console.announce(recorded, by: member)
    }

    private func recordStandardInput(by member: any Member, in context: Context) throws -> Recorded {
        // The other end may be a recorder, which Ctrl-C stops along with this program.
        try Interrupts.catching {
            let input = try AudioInput(operand: "-")
            let wasInterrupted: Bool = Interrupts.take() != nil
            do {
                let recorded: Recorded = try context.delivering(to: member) { try $0.deliver(input, details) }
                if wasInterrupted { context.console.warn("interrupted; the whistle has the sound that had arrived") }
                return recorded
            } catch let error as WhistleError where wasInterrupted && error.code == .badFile {
                throw Exit.interrupted
            }
        }
    }
}
