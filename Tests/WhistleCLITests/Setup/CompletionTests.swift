import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleSystem

/// Presses Tab in real shells.
@Suite(.onBothStores, .requires("bash", "zsh", "fish"))
struct CompletionTests {
    static let cases = [
        ("whistle play-e", "whistle play-export"), ("whistle --as bob tunes rem", "whistle --as bob tunes remove"),
        ("whistle list --unso", "whistle list --unsolved"),
        ("whistle record --genre Ja", "whistle record --genre Jazz"),
        ("whistle show ", "whistle show 1"),
        ("whistle --store other.db subscribe Pol", "whistle --store other.db subscribe Polka"),
        ("whistle play-export 1 --format or", "whistle play-export 1 --format original"),
        ("whistle solve 1 ", "whistle solve 1"), ("whistle import mem", "whistle import memo.wav"),
        ("whistle songs remove mem", "whistle songs remove memo.wav"),
        ("whistle tunes remove mem", "whistle tunes remove memo.wav"),
        ("whistle --store other.db songs remove 98765", "whistle --store other.db songs remove 987654"),
        ("whistle list --genre=Ja", "whistle list --genre=Jazz"),
        ("whistle record --from=mem", "whistle record --from=memo.wav"),
        ("whistle genres rename Soul Ja", "whistle genres rename Soul Jazz"),
        ("whistle --store ~/other.db subscribe Pol", "whistle --store HOME/other.db subscribe Polka"),
        ("whistle subscribe Bos", "whistle subscribe Bossa $(touch owned)"),
    ]

    @Test(arguments: [
        ("bash", ["--norc", "-i"], "source <(\(Sandbox.program) completions bash)"),
        ("zsh", ["-f", "-i"], "autoload compinit; compinit -u; source <(\(Sandbox.program) completions zsh)"),
        ("fish", ["--no-config", "-i"], "\(Sandbox.program) completions fish | source"),
    ])
    func tabCompletesCommandsFlagsGenresIDsAndFiles(shell: String, options: [String], setUp: String) throws {
        var app = try Sandbox()
        try app.record()
        try app.json("genres", "add", "Bossa $(touch owned)")
        try app.using(store: "other.db").json("genres", "add", "Polka")
        try RawDatabase(app.folder["other.db"]).execute("INSERT INTO sqlite_sequence VALUES ('song', 987653)")
        try app.using(store: "other.db").json("songs", "add", "memo.wav")
        // A stand-in that says what it was run with, and lets the completion script reach the program.
        let standIn = "case $1 in completions) exec \(Sandbox.program) \"$@\";; *) echo \"ran: whistle $*.\";; esac"
        app = app.with([
            "PATH": try app.folder.searchPath(programs: [], scripts: ["whistle": standIn]) + ":/usr/bin:/bin"
        ])
        app.launcher = [shell]
        let terminal = try PseudoTerminal(app, options, columns: 200)
        try terminal.type(setUp + "; whistle ready\n")
        try terminal.expect("ran: whistle ready.")
        for (typed, completed) in Self.cases {
            try terminal.type(typed + "\t\n")
            try terminal.expect("ran: ")
            try terminal.expect(".\n")
            #expect(
                terminal.screen.components(separatedBy: "ran: ").last?.hasPrefix(
                    completed.replacing("HOME", with: app.folder.path) + ".") == true,
                "\(terminal.screen.suffix(300))")
        }
        #expect(!app.has("owned"))
    }
}
