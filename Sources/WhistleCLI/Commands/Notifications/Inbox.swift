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
        let whistler: Whistler = try context.whistler()
        let claimed: [Notice]? = keepsUnread ? nil : try claim(for: whistler, on: context.console)
        try whistler.delivering(claimed ?? []) {
            var notices: [Notice] = try (includesRead ? nil : claimed) ?? whistler.notices(includingRead: includesRead)
            // Those that were claimed just now were unread when the command began.
            let fresh: [Identifier<Notice>: Notice] = Dictionary((claimed ?? []).map { ($0.id, $0) }) { first, _ in
                first
            }
            notices = notices.map { fresh[$0.id] ?? $0 }
            try context.console.present(JSON.object(["notifications": notices]), records: notices.map(\.record)) {
                width in
                notices.flatMap { $0.lines(at: $0.created.relative, width: width) }
            }
            if notices.isEmpty { context.console.hint("Nothing new.") }
        }
    }

    /// Nil where the store can only be read: the notifications are then shown and stay unread.
    private func claim(for whistler: Whistler, on console: Console) throws -> [Notice]? {
        do {
            return try whistler.claimNotices()
        } catch let error as WhistleError where error.code == .readOnly || error.code == .diskFull {
            console.warn("they stay unread: \(error.message)")
            return nil
        }
    }
}

extension Notice {
    var record: [any JSONRepresentable] { [id, created, kind, whistleID, message] }

    func lines(at time: String, width: Int) -> [Text] {
        let label: Text = "\(Text(time, .dim).padded(to: 10))  whistle \(whistleID, .bold)  "
        return Text(message, isRead ? .dim : .plain).hanging(from: label, width: width)
    }
}
