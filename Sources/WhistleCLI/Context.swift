import WhistleKit
import WhistleSystem

/// What a command is handed: where to print, whom to ask, and who acts on which store.
struct Context {
    let console: Console
    let environment: Environment
    let arguments: Arguments
    let server: ServerOptions.Server?

    /// The person at the terminal; nil when standard input is not one, and nothing may be asked.
    var prompt: Prompt? { File.standardInput.isTerminal ? Prompt(console: console) : nil }

    /// Whoever `--as` names, on the store that `--store` names.
    func whistler() throws -> Whistler {
        var whistler: Whistler = try Whistler(
            name: arguments.text(.actor), storePath: arguments.path(.store), environment: environment)
        whistler.overridesOwnership = arguments.has(.override)
        return whistler
    }

    /// For the commands whose success on a mistyped path would give false comfort.
    func warnOfMissingStore() throws {
        let path: FilePath = try whistler().storePath
        if !FileSystem.exists(path) { console.warn("there is no store at \(path), so it counts as empty") }
    }
}
