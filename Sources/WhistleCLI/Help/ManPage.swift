import WhistleKit

/// whistle(1), in roff.
enum ManPage {
    private static let variables: [(String, String)] = [
        ("WHISTLE_STORE", "The store's file or a server's address, unless --store is given."),
        ("WHISTLE_TOKEN", "The token for a server, in place of the one that login kept."),
        ("SSL_CERT_FILE", "The certificates to trust, in place of the system's."),
        ("WHISTLE_USER", "Who is acting, unless --as is given. This is no authentication."),
        ("WHISTLE_RECORDER, WHISTLE_PLAYER", "The one program to record or play with."),
        ("WHISTLE_LOCK_TIMEOUT", "Seconds to wait for a store that is locked, or a server that is busy."),
        ("WHISTLE_HELPER_TIMEOUT", "Seconds after which a helper program that makes no progress is stopped."),
        ("NO_COLOR", "Turns colour off."),
    ]

    private static let files: [(String, String)] = [
        ("$XDG_DATA_HOME/whistle/whistle.db", "The store: every record and every recording."),
        ("$XDG_CONFIG_HOME/whistle/logins.json", "The tokens for servers, and the default server."),
        ("$XDG_STATE_HOME/whistle/takes", "Takes that have not reached the store."),
    ]

    private static let exitCodes: [(String, String)] = [
        ("0", "Success."), ("1", "Failure."), ("64", "The command line is wrong."), ("130", "Interrupted."),
    ]

    static var text: String {
        let parts: [[String]] = [
            [".TH WHISTLE 1 \"\" \"whistle \(Release.version)\" \"User Commands\"", ".nh", ".ad l"],
            [".SH NAME", "whistle \\- " + escaped(HelpPage.tagline)],
            [".SH SYNOPSIS", ".B whistle", "\\fICOMMAND\\fR [\\fIOPTIONS\\fR]"],
            [".SH OPTIONS"] + list(Option.global.map { ($0.usage, $0.help) }),
            CommandList.sections.flatMap {
                [".SH \"\($0.title.uppercased())\""] + $0.commands.flatMap { section($0.declaration) }
            },
            [".SH ENVIRONMENT"] + list(variables), [".SH FILES"] + list(files),
            [".SH \"EXIT STATUS\""] + list(exitCodes),
        ]
        return parts.joined().joined(separator: "\n") + "\n"
    }

    private static func section(_ command: Declaration) -> [String] {
        [".SS \"\(escaped(command.usage))\"", escaped("\(command.summary). \(command.discussion ?? "")".trimmed)]
            + list(command.operands.map { ($0.name, $0.help) } + command.options.map { ($0.usage, $0.help) })
            + [".PP", ".EX"] + command.examples.map { escaped("$ whistle " + $0) } + [".EE"]
    }

    private static func list(_ entries: [(String, String)]) -> [String] {
        entries.flatMap { [".TP", "\\fB\(escaped($0))\\fR", "\\&" + escaped($1)] }
    }

    private static func escaped(_ text: String) -> String {
        text.replacingCharacters(["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "~": "\\(ti", "`": "\\(ga"])
    }
}
