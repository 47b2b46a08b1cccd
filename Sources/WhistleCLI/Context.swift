import WhistleAudio
import WhistleKit
import WhistleSystem

/// What a command is handed: where to print, whom to ask, the sound devices, and who acts on which store.
struct Context {
    let command: Declaration
    let console: Console
    let environment: Environment
    var arguments: Arguments
    let server: ServerOptions.Server?

    /// The person at the terminal; nil when standard input is not one, and nothing may be asked.
    var prompt: Prompt? { File.standardInput.isTerminal ? Prompt(console: console) : nil }

    /// Whom to ask before a change that cannot be undone; nil after `--yes`, which is needed without a terminal.
    func confirmer(of action: String, unless yes: Option) throws -> Prompt? {
        guard !arguments.has(yes) else { return nil }
        guard let prompt else {
            throw WhistleError.usage("\(action) cannot ask without a terminal", remedy: "Add --yes if you are sure.")
        }
        return prompt
    }

    var audio: AudioTools { AudioTools(environment: environment) }

    /// The store that `--store` names, or the default one.
    var location: StoreLocation {
        get throws { try StoreLocation(arguments.path(.store), environment: environment) }
    }

    var takes: TakeShelf {
        get throws { TakeShelf(environment: environment, store: try location.path) }
    }

    var outputFiles: OutputFiles {
        get throws { OutputFiles(sparing: try location.path) }
    }

    /// Who acts on a file.
    var person: PersonName {
        get throws { try PersonName(arguments.text(.actor), environment: environment) }
    }

    /// Whoever is acting, on a file or a server.
    func member() throws -> any Member {
        guard !arguments.has(.override) else {
            return try storeFile(for: Option.override.flag).member(person, overridingOwnership: true)
        }
        let location: StoreLocation = try location
        if let address = location.address { console.warn(ifUnencrypted: address) }
        return try location.member(named: arguments.text(.actor), environment: environment)
    }

    /// Whoever has the file; on a server, whoever is acting, if it takes them for a host.
    func host() throws -> any Host { try member() as? any Host ?? storeFile().host }

    /// The store's file, for what only its owner does.
    func storeFile(for action: String? = nil) throws -> StoreFile {
        switch try location {
        case .file(let path, let isDefault):
            _ = try person
            return StoreFile(path: path, isDefault: isDefault, environment: environment)
        case .server(let address):
            throw WhistleError(
                .needsFile, "\(action ?? command.name) needs the store's file, and \(address) is a server",
                remedy: .useStoreFile)
        }
    }

    /// For the commands whose success on a mistyped path would give false comfort.
    func warnOfMissingStore() throws {
        guard let path = try location.path, !FileSystem.exists(path) else { return }
        console.warn("there is no store at \(path), so it counts as empty")
    }

    /// Lets `write` fill a file and return its seconds, then sends it to `target` and prints where it went.
    func deliverAudio(to target: FilePath, format: ExportFormat, write: (File) throws -> Double) throws {
        guard target != "-" else {
            guard console.mode != .terminal else {
                throw WhistleError.usage(
                    "sound cannot be written to a terminal", remedy: "Pipe it into a program, or name a file.")
            }
            _ = try File.standardOutput.receive(from: write)
            return
        }
        let duration: Double = try outputFiles.write(to: target, replacing: arguments.has(.force), write)
        try console.present(
            ["path": target, "format": format, "duration": duration.rounded(places: 3)] as JSONObject,
            records: [[target]]
        ) { _ in ["\(target)"] }
    }

    func openMicrophone() throws -> Microphone { try audio.openMicrophone(device: arguments.text(.device)) }

    func play(_ id: Whistle.ID, part: AudioPart, for member: any Member) throws {
        let sound: (file: File, part: AudioPart) = try member.soundForPlaying(id, part: part)
        try WhistleError.about("play whistle \(id)") { try audio.play(sound.file, part: sound.part) }
    }
}
