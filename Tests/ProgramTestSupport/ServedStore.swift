import Synchronization
import WhistleModel

/// The real server on a sandbox's store, with a token for whoever acts in that sandbox.
package final class ServedStore: Sendable {
    /// Whether a new sandbox runs its members' commands against a server.
    @TaskLocal package static var isWanted = false

    /// The commands that need the file, which a test uses to set the scene.
    private static let ownersCommands = [
        ["tunes", "add"], ["tunes", "remove"], ["songs"], ["people", "rename"], ["invite"], ["reindex"], ["check"],
        ["backup"],
    ]

    package let address: String
    private let owner: Sandbox
    private let server: RunningProgram
    private let tokens = Mutex<[String: String]>([:])

    init(of owner: Sandbox) throws {
        self.owner = owner
        (server, address) = try owner.serve()
    }

    /// The variables that send a member's command to the server.
    func variables(for arguments: [String], in sandbox: Sandbox) throws -> [String: String] {
        let words = arguments.filter { $0 != "--json" }
        let needsFile = words.contains("--override") || Self.ownersCommands.contains { words.starts(with: $0) }
        guard !needsFile, sandbox.store == owner.store else { return [:] }
        let name = sandbox.variables["WHISTLE_USER"] ?? ""
        let token = try tokens.withLock { tokens in
            if tokens[name] == nil { tokens[name] = try owner.invite(name) }
            return tokens[name] ?? ""
        }
        return ["WHISTLE_STORE": address, "WHISTLE_TOKEN": token, "WHISTLE_USER": "nobody in particular"]
    }
}

extension Sandbox {
    /// Starts `whistle serve`, and waits for its address.
    package func serve(on listen: String = "127.0.0.1:0", _ options: String...) throws -> (
        RunningProgram, address: String
    ) {
        let server = try start(["serve", "--listen", listen] + options)
        try waitUntil("it listens") { server.output.hasSuffix("\n") || !server.isRunning }
        guard server.isRunning else { throw Unexpected("the server did not start: \(server.errors)") }
        return (server, server.output.trimmed)
    }

    /// Returns the token.
    package func invite(_ name: String) throws -> String {
        try json("invite", name, "--existing")["token"].string ?? ""
    }
}
