import WhistleKit

struct Invite: Command {
    private static let url: Option = Option("url", value: "BASE", "Where people reach the server; it is remembered")
    private static let existing: Option = Option("existing", "Invite a name that is in the store already")
    private static let list: Option = Option("list", "List who is invited")
    private static let revoke: Option = Option("revoke", value: "NAME", "End this person's links at once")

    static let declaration: Declaration = Declaration(
        name: "invite", summary: "Make a personal sign-in link for the server",
        discussion:
            "The link works on all of the person's devices until it is revoked, and opens their private whistles.",
        operands: [Operand("NAME", "Whom to invite", count: .optional)], options: [url, existing, list, revoke],
        examples: ["invite Bob --url https://tunes.example.org", "invite --revoke Bob"])

    private let guest: PersonName?
    private let revoked: PersonName?
    private let address: ServerAddress?

    init(_ arguments: Arguments) throws {
        guest = try arguments.words.first.map(PersonName.init(_:))
        revoked = try arguments.text(Self.revoke).map(PersonName.init(_:))
        address = try arguments.text(Self.url).map(ServerAddress.init)
        guard [guest != nil, revoked != nil, arguments.has(Self.list)].count(where: { $0 }) == 1 else {
            throw WhistleError.usage("invite needs exactly one of NAME, --list and --revoke NAME")
        }
        guard guest != nil || address == nil && !arguments.has(Self.existing) else {
            throw WhistleError.usage("--url and --existing go with a NAME to invite")
        }
    }

    func run(in context: Context) throws {
        let (whistler, console): (Whistler, Console) = (try context.whistler(), context.console)
        if let guest {
            try present(
                whistler.invite(guest, at: address, mayExist: context.arguments.has(Self.existing)), on: console)
        } else if let revoked {
            let links: Int = try whistler.revoke(revoked)
            try console.present(
                JSON.object(["revoked": revoked.description, "links": links]), records: [[revoked.description, links]],
                saying: "Revoked \(links.counting("link")) of \(revoked).")
        } else {
            try present(whistler.guests(), on: console)
        }
    }

    private func present(_ invitation: Invitation, on console: Console) throws {
        try console.present(invitation, records: [[invitation.name, invitation.token, invitation.url]]) { _ in
            ["Send this link to \(invitation.name, .bold) alone. It is not shown again.", Text(invitation.url, .cyan)]
        }
        guard invitation.address.isLoopback else { return }
        console.warn("this link works only on this computer. Other devices need a --url that they can reach.")
    }

    private func present(_ guests: [Guest], on console: Console) throws {
        try console.present(
            JSON.object(["invitations": guests]), records: guests.map { [$0.name, $0.created, $0.linkCount] }
        ) { width in
            Table.lines(
                [.init("NAME"), .init("INVITED", .whole), .init("LINKS", .number)],
                guests.map { [Text($0.name), Text($0.created.relative), "\($0.linkCount)"] }, width: width)
        }
        if guests.isEmpty { console.hint("Nobody is invited.") }
    }
}
