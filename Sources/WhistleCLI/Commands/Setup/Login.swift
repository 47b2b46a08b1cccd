import WhistleKit
import WhistleSystem

enum Login: Command {
    private static let isDefault: Option = Option("default", "Use this server whenever no store is named")
    private static let linkBytes: Int = 4 << 10

    static let declaration: Declaration = Declaration(
        name: "login", summary: "Keep an invitation, to use its server as the store",
        discussion: "Without LINK it asks, or reads standard input, which keeps the link out of the shell's history.",
        operands: [Operand("LINK", "The invitation link", count: .optional)], options: [isDefault],
        examples: ["login --default", "login https://tunes.example.org/join/TOKEN"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let link = try InvitationLink(arguments.words.first.flatMap { $0 == "-" ? nil : $0 } ?? ask(in: context))
        let isDefault: Bool = arguments.has(Self.isDefault)
        context.console.warn(ifUnencrypted: link.address)
        let (person, addsDevice): (PersonName, Bool) = try Logins(environment: context.environment).logIn(
            with: link, asDefault: isDefault)
        if addsDevice { context.console.warn("the device on which this link was made sees your private whistles too") }
        try context.console.present(
            ["name": person, "url": link.address, "default": isDefault] as JSONObject,
            records: [[person, link.address]],
            saying: "You are \(person, .bold) on \(link.address).")
        if !isDefault {
            context.console.hint("Add --store \(link.address) to a command, or log in with --default.")
        } else if context.environment["WHISTLE_STORE"] != nil {
            context.console.warn("WHISTLE_STORE is set, and goes before the default")
        }
    }

    private static func ask(in context: Context) throws -> String {
        if let prompt = context.prompt { return (try? prompt.ask("Invitation link?")) ?? "" }
        return String(decoding: try File.standardInput.readToEnd(limit: linkBytes) ?? [], as: UTF8.self)
    }
}

enum Logout: Command {
    static let declaration: Declaration = Declaration(
        name: "logout", summary: "Forget the token for a server",
        discussion:
            "A link from the server's owner still works. Any other worked once: `invite --me` makes a new one, so run that first.",
        operands: [Operand("URL", "The server; by default the store, or the only one there is", count: .optional)],
        examples: ["logout", "logout https://tunes.example.org"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let named: ServerAddress? = try arguments.words.first.map(ServerAddress.init(_:))
        let address: ServerAddress = try Logins(environment: context.environment).logOut(
            of: named ?? context.location.address)
        try context.console.present(["url": address], records: [[address]], saying: "Logged out of \(address).")
    }
}
