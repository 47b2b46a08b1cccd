import ProgramTestSupport
import WhistleCore

extension Sandbox {
    /// Starts `whistle serve`, and waits for its address.
    func serve(on listen: String = "127.0.0.1:0", _ options: String...) throws -> (RunningProgram, address: String) {
        let server = try start(["serve", "--listen", listen] + options)
        try waitUntil("it listens") { server.output.hasSuffix("\n") || !server.isRunning }
        guard server.isRunning else { throw Unexpected("the server did not start: \(server.errors)") }
        return (server, server.output.trimmed)
    }

    /// Returns the token.
    func invite(_ name: String) throws -> String { try json("invite", name, "--existing")["token"].string ?? "" }
}
