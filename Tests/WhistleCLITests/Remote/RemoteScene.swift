#if Server && Remote
    import ProgramTestSupport

    /// A real server, and alice at a command line that reaches it through a relay.
    final class RemoteScene {
        /// On the store's file.
        let owner: Sandbox
        let alice: Sandbox
        let relay: Relay
        let token: String
        private let address: String
        private var server: RunningProgram

        init() throws {
            owner = try Sandbox()
            token = try owner.invite("alice")
            (server, address) = try owner.serve()
            relay = try Relay(to: address)
            alice = owner.with(["WHISTLE_STORE": relay.address, "WHISTLE_TOKEN": token])
        }

        var link: String { "\(relay.address)/join/\(token)" }

        func acting(as name: String) throws -> Sandbox { alice.with(["WHISTLE_TOKEN": try owner.invite(name)]) }

        func restart(meanwhile: () throws -> Void = {}) throws {
            server.process.kill()
            try meanwhile()
            server = try owner.serve(on: String(address.dropFirst("http://".count))).0
        }

        /// Runs the command that a failed one gave.
        func follow(_ failure: Outcome) throws -> Outcome {
            try alice.shell(failure.errors.split(separator: "later with: ").last.map(String.init) ?? "false")
        }
    }
#endif
