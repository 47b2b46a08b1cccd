import WhistleKit

enum Inbox: Command {
    private static let all: Option = Option("all", letter: "a", "Those you have read too")
    private static let keep: Option = Option("keep", "Leave them unread")

    static let declaration: Declaration = Declaration(
        name: "inbox", summary: "Show your unread notifications, and mark them read", options: [all, keep],
        examples: ["inbox", "inbox --all"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let member: any Member = try context.member()
        let notices: [Notice] = try member.notices(includingRead: arguments.has(all))
        guard !arguments.has(keep) else { return try present(notices, on: context.console) }
        do {
            try member.deliver(notices.filter { !$0.isRead }) { claimed in
                try present((notices.filter(\.isRead) + claimed).sorted { $0.id < $1.id }, on: context.console)
            }
        } catch let error as WhistleError where error.code == .readOnly || error.code == .diskFull {
            context.console.warn("they stay unread: \(error.message)")
            try present(notices, on: context.console)
        }
    }

    private static func present(_ notices: [Notice], on console: Console) throws {
        try console.present(NoticeList(notifications: notices), records: notices.map(\.record)) { width in
            notices.flatMap { $0.lines(at: $0.created.relative, width: width) }
        }
        if notices.isEmpty { console.hint("Nothing new.") }
    }
}

extension Notice {
    var record: PipeRecord { [id, created, kind, whistleID, message, author, text] }

    func lines(at time: String, width: Int) -> [Text] {
        let label: Text = "\(Text(time, .dim).padded(to: 10))  whistle \(Text("\(whistleID)", .bold).padded(to: 3))  "
        return Text(summary, isRead ? .dim : .plain).hanging(from: label, width: width)
    }
}

enum Watch: Command {
    private static let exec: Option = Option(
        "exec", value: "COMMAND", "Run this shell command for each, with its JSON on stdin")

    static let declaration: Declaration = Declaration(
        name: "watch", summary: "Print notifications as they happen",
        discussion: """
            It starts with the unread ones, marks each read, and raises a desktop notification where notify-send \
            works. With --json it prints one object a line.
            """,
        options: [exec], examples: ["watch", "watch --exec 'cat >> notifications.log'"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let member: any Member = try context.member()
        let console: Console = context.console
        var reactions = Reactions(command: arguments.text(exec), environment: context.environment, console: console)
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
