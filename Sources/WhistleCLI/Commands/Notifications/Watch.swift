import WhistleKit

struct Watch: Command {
    private static let exec: Option = Option(
        "exec", value: "COMMAND", "Run this shell command for each, with its JSON on stdin")

    static let declaration: Declaration = Declaration(
        name: "watch", summary: "Print notifications as they happen",
        discussion: """
            It starts with the unread ones, marks each read, and raises a desktop notification where notify-send \
            works. With --json it prints one object a line.
            """,
        options: [exec], examples: ["watch", "watch --exec 'cat >> notifications.log'"])

    private let command: String?

    init(_ arguments: Arguments) { command = arguments.text(Self.exec) }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        let console: Console = context.console
        let reactions: Reactions = Reactions(command: command, environment: context.environment, console: console)
        console.hint("Watching for \(try member.person). Ctrl-C stops.")
        if (try? member.subscriptions())?.genres == [] {
            console.hint("`whistle subscribe GENRE` brings word of new whistles.")
        }
        try member.watch { notice in
            try console.present(notice, records: [notice.record]) {
                notice.lines(at: notice.created.local.timeText, width: $0)
            }
        } react: {
            reactions.start(for: $0)
        } idle: {
            reactions.collect()
        }
    }
}
