import WhistleKit

struct Share: Command {
    private static let revoke: Option = Option("revoke", "End the whistle's guest links at once")

    static let declaration: Declaration = Declaration(
        name: "share", summary: "Make a link that lets anyone hear your whistle and guess",
        discussion: "The link opens that whistle on the server, and nothing else.", operands: [.whistle],
        options: [revoke, .override], examples: ["share 12", "share 12 --revoke"])

    private let id: Whistle.ID

    init(_ arguments: Arguments) throws { id = try arguments.id() }

    func run(in context: Context) throws {
        let console: Console = context.console
        guard !context.arguments.has(Self.revoke) else {
            let ended: Revoked<Whistle.ID> = try context.member().unshare(id)
            return try console.present(
                ended, records: [[id, ended.links]], saying: "Revoked \(ended.links.counting("link")) to whistle \(id)."
            )
        }
        let link: GuestLink = try context.member().share(id)
        try console.present(link, records: [[link.token, link.url]]) { _ in
            ["Anyone with this link can hear whistle \(id, .bold) and guess.", Text(link.url, .cyan)]
        }
        console.warn(ifLoopback: link.url)
    }
}
