import WhistleKit

/// One verb of the program. Its declaration yields the parsing, the help, the completions and the man page.
protocol Command {
    static var declaration: Declaration { get }

    /// Checks the arguments first, so that wrong usage is called that whatever the store holds.
    static func run(_ arguments: Arguments, in context: Context) throws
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
                    Reject.self, Comment.self, Edit.self, Clip.self, Delete.self, Genres.self, AddGenre.self,
                    RenameGenre.self, RemoveGenre.self, People.self, RenamePerson.self,
                ]
            ),
            (
                "Naming tunes",
                [
                    Identify.self, Similar.self, AddSongs.self, UpdateSongs.self, ListSongs.self, ShowSong.self,
                    EditSong.self, PlaySong.self, RemoveSongs.self, AddTunes.self, ListTunes.self, ShowTune.self,
                    PlayTune.self, RemoveTunes.self, Reindex.self,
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
        guard command(named: name) != nil || words(after: "").contains(name) else { throw .unknownCommand(name) }
        return name
    }

    /// The words that can follow `start` in a command's name: the first words after nothing, and `add` after `tunes`.
    static func words(after start: String) -> [String] {
        let given: [Substring] = start.split(separator: " ")
        let names: [[Substring]] = declarations.map { $0.name.split(separator: " ") }.filter { $0.starts(with: given) }
        return names.compactMap { $0.dropFirst(given.count).first.map(String.init) }.withoutRepeats
    }

    /// What a command does, or which commands a group has.
    static func summary(of name: String) -> String {
        command(named: name)?.declaration.summary ?? "\(words(after: name).listed(with: "or")) \(name)"
    }
}
