import WhistleKit

/// One verb of the program. Its declaration yields the parsing, the help, the completions and the man page.
protocol Command {
    static var declaration: Declaration { get }

    /// Checks the arguments, without looking at the store: whatever this throws is wrong usage.
    init(_ arguments: Arguments) throws

    func run(in context: Context) throws
}

/// Every command, in the order and under the headings of the help.
enum CommandList {
    typealias Section = (title: String, commands: [any Command.Type])

    static var sections: [Section] {
        [
            (
                "Whistles and suggestions",
                [
                    Record.self, List.self, Suggest.self, PlayExport.self, Show.self, Play.self, Solve.self,
                    Reject.self, Comment.self, Edit.self,
                    Clip.self, Delete.self, Genres.self, AddGenre.self, RenameGenre.self, RemoveGenre.self, People.self,
                    RenamePerson.self,
                ]
            ),
            (
                "Naming tunes",
                [Identify.self, Similar.self] + songCommands + [
                    AddTunes.self, ListTunes.self, ShowTune.self, PlayTune.self, RemoveTunes.self,
                    Reindex.self,
                ]
            ),
            ("Notifications", [Subscribe.self, Unsubscribe.self, Inbox.self, Watch.self]),
            ("Moving data", [Import.self, Export.self, Backup.self, Check.self, Stats.self]),
            (
                "Sharing and set-up",
                [
                    Serve.self, Invite.self, Share.self, Login.self, Logout.self, Doctor.self, Completions.self,
                    Help.self,
                ]
            ),
        ]
    }

    static var commands: [any Command.Type] { sections.flatMap(\.commands) }

    static var declarations: [Declaration] { commands.map { $0.declaration } }

    static func command(named name: String) -> (any Command.Type)? { commands.first { $0.declaration.name == name } }

    /// The name, if it is that of a command or of a group of them.
    static func known(_ name: String) throws(WhistleError) -> String {
        guard command(named: name) != nil || !subcommands(of: name).isEmpty else { throw .unknownCommand(name) }
        return name
    }

    /// The commands whose name is `group` and one more word.
    static func subcommands(of group: String) -> [Declaration] {
        declarations.filter { $0.name.hasPrefix(group + " ") }
    }

    /// The words that have subcommands.
    static var groups: [String] { firstWords.map(\.word).filter { !subcommands(of: $0).isEmpty } }

    /// Each word that a command can start with.
    static var firstWords: [(word: String, summary: String)] {
        declarations.map { String($0.name.prefix { $0 != " " }) }.withoutRepeats.map { word in
            (word, command(named: word)?.declaration.summary ?? secondWords(of: word).listed(with: "or") + " " + word)
        }
    }

    static func secondWords(of group: String) -> [String] {
        subcommands(of: group).map { String($0.name.dropFirst(group.count + 1)) }
    }
}
