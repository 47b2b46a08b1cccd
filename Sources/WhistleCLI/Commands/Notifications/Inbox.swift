import WhistleKit

struct Inbox: Command {
    private static let all: Option = Option("all", letter: "a", "Those you have read too")
    private static let keep: Option = Option("keep", "Leave them unread")

    static let declaration: Declaration = Declaration(
        name: "inbox", summary: "Show your unread notifications, and mark them read", options: [all, keep],
        examples: ["inbox", "inbox --all"])

    private let includesRead: Bool
    private let keepsUnread: Bool

    init(_ arguments: Arguments) { (includesRead, keepsUnread) = (arguments.has(Self.all), arguments.has(Self.keep)) }

    func run(in context: Context) throws {
        let (whistler, console): (Whistler, Console) = (try context.whistler(), context.console)
        guard !keepsUnread else { return try present(whistler.notices(includingRead: includesRead), on: console) }
        do {
            try whistler.deliverNotices { claimed in
                // Those that were claimed just now are shown as the unread ones that they were.
                let fresh: Set<Identifier<Notice>> = Set(claimed.map(\.id))
                let earlier: [Notice] =
                    includesRead
                    ? try whistler.notices(includingRead: true).filter { $0.isRead && !fresh.contains($0.id) } : []
                try present((earlier + claimed).sorted { $0.id < $1.id }, on: console)
            }
        } catch let error as WhistleError where error.code == .readOnly || error.code == .diskFull {
            console.warn("they stay unread: \(error.message)")
            try present(whistler.notices(includingRead: includesRead), on: console)
        }
    }

    private func present(_ notices: [Notice], on console: Console) throws {
        try console.present(JSON.object(["notifications": notices]), records: notices.map(\.record)) { width in
            notices.flatMap { $0.lines(at: $0.created.relative, width: width) }
        }
        if notices.isEmpty { console.hint("Nothing new.") }
    }
}

extension Notice {
    var record: [any JSONRepresentable] { [id, created, kind, whistleID, message] }

    func lines(at time: String, width: Int) -> [Text] {
        let label: Text = "\(Text(time, .dim).padded(to: 10))  whistle \(Text("\(whistleID)", .bold).padded(to: 3))  "
        return Text(message, isRead ? .dim : .plain).hanging(from: label, width: width)
    }
}
