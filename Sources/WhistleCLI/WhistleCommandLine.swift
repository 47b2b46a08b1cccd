import WhistleKit
import WhistleSystem

/// The program: reads the command line, runs the command, and turns how it ended into an exit code.
package enum WhistleCommandLine {
    /// Runs the program. `server` is given by the executable that links the server.
    package static func main(server: ServerOptions.Server? = nil) -> Never {
        CurrentProcess.prepare(asServer: server != nil)
        let words: [[UInt8]] = CurrentProcess.arguments
        let environment: Environment = .current
        var console = Console(wantsJSON: Parser.mentionsJSON(words), environment: environment)
        do {
            let (command, arguments): (any Command.Type, Arguments) = try Parser.parse(words)
            console = Console(wantsJSON: arguments.has(.json), environment: environment)
            let context = Context(
                command: command.declaration, console: console, environment: environment, arguments: arguments,
                server: server)
            try command.run(arguments, in: context)
            CurrentProcess.exit(Exit.success.code)
        } catch {
            CurrentProcess.exit(report(error, to: console).code)
        }
    }

    private static func report(_ error: any Error, to console: Console) -> Exit {
        if let exit = error as? Exit { return exit }
        if (error as? SystemError)?.isClosedPipe == true { return .success }
        let failure = WhistleError(forCommandLine: error)
        if console.wantsJSON { try? console.print(json: Failure(WhistleError(failure.code, failure.description))) }
        if failure.code == .cancelled { console.note(Text(failure.message)) } else { console.complain(failure) }
        return failure.code == .usage ? .usage : .failure
    }
}

/// How the program ends. A command throws one when it has already said all there is to say.
struct Exit: Error {
    static let success: Exit = Exit(code: 0)
    static let failure: Exit = Exit(code: 1)
    static let usage: Exit = Exit(code: 64)
    static let interrupted: Exit = Exit(code: Interrupts.Signal.interrupt.exitCode)

    let code: Int32
}
