import WhistleKit
import WhistleSystem

enum Invite: Command {
    private static let url: Option = Option("url", value: "BASE", "Where people reach the server; it is remembered")
    private static let existing: Option = Option("existing", "Invite a name that is in the store already")
    private static let host: Option = Option("host", "Let them invite, revoke and tidy up, through the server")
    private static let me: Option = Option("me", "Make a link for another device of your own")
    private static let list: Option = Option("list", "List who is invited")
    private static let revoke: Option = Option("revoke", value: "NAME", "End this person's links at once")

    static let declaration: Declaration = Declaration(
        name: "invite", summary: "Make a personal sign-in link for the server",
        discussion:
            "The link opens the person's private whistles. Made on the store's file, it works on all of their devices until it is revoked. "
            + "Made through a server, it works once.",
        operands: [Operand("NAME", "Whom to invite", count: .optional)],
        options: [url, existing, host, me, list, revoke],
        examples: ["invite Bob --url https://tunes.example.org", "invite Maya --host", "invite --revoke Bob"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let invitee: PersonName? = try arguments.words.first.map(PersonName.init(_:))
        let revoked: PersonName? = try arguments.text(revoke).map(PersonName.init(_:))
        let address: ServerAddress? = try arguments.checked(url)
        // These are for the owner of the file alone.
        let ownersOption: Option? = [url, existing, host].first(where: arguments.has)
        let tasks: [Bool] = [invitee != nil, revoked != nil, arguments.has(me), arguments.has(list)]
        guard tasks.count(where: \.self) == 1 else {
            throw WhistleError.usage("invite needs exactly one of NAME, --me, --list and --revoke NAME")
        }
        guard invitee != nil || ownersOption == nil else {
            throw WhistleError.usage("--host, --url and --existing go with a NAME to invite")
        }
        if let invitee, let ownersOption {
            let invitation: Invitation = try context.storeFile(for: ownersOption.flag).roster.invite(
                invitee, at: address, mayExist: arguments.has(existing), asHost: arguments.has(host))
            try present(invitation, in: context)
        } else if let invitee {
            try present(context.host().invite(invitee), in: context)
        } else if arguments.has(me) {
            try present(context.host().inviteDevice(of: context.member().person), in: context)
        } else if let revoked {
            let ended: Revoked<String> = try context.host().revoke(revoked)
            try context.console.present(
                ended, records: [[ended.revoked, ended.links]],
                saying: "Revoked \(ended.links.counting("link")) of \(revoked).")
        } else {
            let list: InviteeList = try context.host().invitees()
            try context.console.present(
                list, records: list.invitations.map { [$0.name, $0.created, $0.linkCount] },
                columns: [("NAME", .flexible), ("INVITED", .whole), ("LINKS", .number), ("", .whole)],
                rows: list.invitations.map {
                    [Text($0.name), Text($0.created.relative), "\($0.linkCount)", $0.isHost ? "host" : ""]
                }, ifEmpty: "Nobody is invited.")
        }
    }

    private static func present(_ invitation: Invitation, in context: Context) throws {
        let console: Console = context.console
        let life: String = try context.location.path == nil ? "works once, and " : ""
        try console.present(invitation, records: [[invitation.name, invitation.token, invitation.url]]) { width in
            [
                "Send this link to \(invitation.name, .bold) alone. It \(life)is not shown again.",
                Text(invitation.url, .cyan),
            ]
                + (QRCode(invitation.url)?.lines(width: width) ?? [Text("A QR code of it needs libqrencode.", .dim)])
        }
        console.warn(ifLoopback: invitation.url)
    }
}

enum Share: Command {
    private static let revoke: Option = Option("revoke", "End the whistle's guest links at once")

    static let declaration: Declaration = Declaration(
        name: "share", summary: "Make a link that lets anyone hear your whistle and guess",
        discussion: "The link opens that whistle on the server, and nothing else.", operands: [.whistle],
        options: [revoke, .override], examples: ["share 12", "share 12 --revoke"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let console: Console = context.console
        guard !arguments.has(revoke) else {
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

extension QRCode {
    private static let margin: Int = 2

    /// Two rows to a line, with the light parts in ink; none if they do not fit.
    func lines(width: Int) -> [Text] {
        let span: Range<Int> = -Self.margin..<rows.count + Self.margin
        guard span.count <= width else { return [] }
        func isDark(_ row: Int, _ column: Int) -> Bool {
            rows.indices.contains(row) && rows.indices.contains(column) && rows[row][column]
        }
        return stride(from: span.lowerBound, to: span.upperBound, by: 2).map { row in
            let blocks: [String] = span.map { column in
                isDark(row, column) ? (isDark(row + 1, column) ? " " : "▄") : (isDark(row + 1, column) ? "▀" : "█")
            }
            return Text(blocks.joined(), .whiteOnBlack)
        }
    }
}
