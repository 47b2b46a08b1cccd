import WhistleKit
import WhistleSystem

enum Record: Command {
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

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.requireAtMostOne(of: from, .seconds)
        try arguments.requireAtMostOne(of: from, .device)
        let details: WhistleDetails = try arguments.whistleDetails()
        let file: FilePath? = arguments.path(from)
        let seconds: Double? = try arguments.length()
        guard seconds ?? 0 <= Limits.recordingSeconds else { throw WhistleError.usage(Limits.recordingTooLong.message) }
        let member: any Member = try context.member()
        for path in try context.takes.lostTakes() where path.resolved != file?.resolved {
            context.warn(ofTakeLeftAt: path)
        }
        try member.checkBeforeRecording(details)
        var wasInterrupted: Bool = false
        let recorded: Recorded
        if let file {
            recorded =
                try file == "-"
                ? recordStandardInput(details, by: member, in: context)
                : context.delivering(to: member) { try $0.deliver(fileAt: file, details) }
        } else {
            let studio = Studio(context: context, member: member, seconds: seconds, given: details)
            (recorded, wasInterrupted) = try studio.record(asking: arguments.has(yes) ? nil : context.prompt)
        }
        try context.console.announce(recorded, by: member)
        if wasInterrupted { throw Exit.interrupted }
    }

    private static func recordStandardInput(_ details: WhistleDetails, by member: any Member, in context: Context)
        throws -> Recorded
    {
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
