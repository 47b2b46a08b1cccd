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
        let whistler: Whistler = try context.whistler()
        let console: Console = context.console
        let reactions: Reactions = Reactions(command: command, environment: context.environment, console: console)
        console.hint("Watching for \(whistler.person). Ctrl-C stops.")
        if (try? whistler.subscriptions()) == [] {
            console.hint("`whistle subscribe GENRE` brings word of new whistles.")
        }
        try whistler.watch { notice in
            try console.present(notice, records: [notice.record]) {
                notice.lines(at: notice.created.local.timeText, width: $0)
            }
        } react: { notice in
            if let notice { reactions.start(for: notice) } else { reactions.collect() }
        }
    }
}
