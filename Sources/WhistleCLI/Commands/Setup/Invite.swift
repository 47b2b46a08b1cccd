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

    private let invitee: PersonName?
    private let revoked: PersonName?
    private let address: ServerAddress?

    init(_ arguments: Arguments) throws {
        invitee = try arguments.words.first.map(PersonName.init(_:))
        revoked = try arguments.text(Self.revoke).map(PersonName.init(_:))
        address = try arguments.checked(Self.url)
        guard [invitee != nil, revoked != nil, arguments.has(Self.list)].count(where: { $0 }) == 1 else {
            throw WhistleError.usage("invite needs exactly one of NAME, --list and --revoke NAME")
        }
        guard invitee != nil || address == nil && !arguments.has(Self.existing) else {
            throw WhistleError.usage("--url and --existing go with a NAME to invite")
        }
    }

    func run(in context: Context) throws {
        let roster: Roster = try context.storeFile().roster
        let console: Console = context.console
        if let invitee {
            try present(
                roster.invite(invitee, at: address, mayExist: context.arguments.has(Self.existing)), on: console)
        } else if let revoked {
            let links: Int = try roster.revoke(revoked)
            try console.present(
                ["revoked": revoked, "links": links] as JSONObject, records: [[revoked.description, links]],
                saying: "Revoked \(links.counting("link")) of \(revoked).")
        } else {
            try present(roster.invitees(), on: console)
        }
    }

    private func present(_ invitation: Invitation, on console: Console) throws {
        try console.present(invitation, records: [[invitation.name, invitation.token, invitation.url]]) { _ in
            ["Send this link to \(invitation.name, .bold) alone. It is not shown again.", Text(invitation.url, .cyan)]
        }
        console.warn(ifLoopback: invitation.url)
    }

    private func present(_ invitees: [Invitee], on console: Console) throws {
        try console.present(
            ["invitations": invitees], records: invitees.map { [$0.name, $0.created, $0.linkCount] }
        ) { width in
            Table.lines(
                [.init("NAME"), .init("INVITED", .whole), .init("LINKS", .number)],
                invitees.map { [Text($0.name), Text($0.created.relative), "\($0.linkCount)"] }, width: width)
        }
        if invitees.isEmpty { console.hint("Nobody is invited.") }
    }
}
