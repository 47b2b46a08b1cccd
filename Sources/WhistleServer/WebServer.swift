#if Server
    import WhistleKit
    import WhistleSystem

    /// The web page and the JSON API, on one store.
    package struct WebServer: Sendable {
        /// Keeps event streams from asking after every one of many writes.
        private static let watchRest: Duration = .milliseconds(100)
        /// Far more than any chain of certificates.
        private static let pemBytes: Int = 1 << 20

        /// Where it listens: `http://127.0.0.1:8080`.
        let address: String
        let site: Site
        private let daemon: Daemon
        private let changes: FileWatch

        /// Serves until an interrupt, and then finishes the writes under way. It is a `ServerOptions.Server`.
        package static func run(
            _ options: ServerOptions, store: StoreFile, listening: (String) throws -> Void,
            warn: @escaping @Sendable (String) -> Void
        ) throws {
            defer { Interrupts.forgetHangUp() }
            try Interrupts.catching {
                let server = try WebServer(options, store: store, warn: warn)
                defer { server.stop() }
                try listening(server.address)
                while Interrupts.take() == nil { server.tend(orUntilInputOn: Interrupts.alarms) }
            }
        }

        /// Starts to answer. Someone must then call `tend` over and over, and `stop` at the end.
        init(
            _ options: ServerOptions, store: StoreFile, limits: ServerLimits = ServerLimits(),
            warn: @escaping @Sendable (String) -> Void
        ) throws {
            // This also refuses a file that is not a store, before anyone is told to come.
            let hasInvitees: Bool = try !store.host.invitees().invitations.isEmpty
            let identity: Daemon.Identity? = try options.tls.map {
                Daemon.Identity(certificate: try Self.pem(at: $0.certificate), key: try Self.pem(at: $0.key))
            }
            let listener: Listener = try Self.listen(on: options)
            address = (identity == nil ? "http://" : "https://") + Self.authority(options.host, listener.port)
            site = Site(store, options: options, limits: limits, warn: warn)
            changes = FileWatch(store.path)
            let secondTries = try SecondTries(on: site)
            // A store that cannot be written is still served.
            try? site.store.apart.roster.noteListening(at: ServerAddress(stored: address))
            daemon = try Daemon(listener: listener, identity: identity, site: site)
            Threads.detach { [site] in site.pusher.run(on: site.pulse) }
            Threads.detach { secondTries.run() }
            if identity == nil, !listener.isLoopback {
                warn(
                    "listening beyond this machine without TLS: others on the network can read invitations, and browsers "
                        + "will not record. Add --tls-cert and --tls-key, or put an HTTPS proxy in front.")
            }
            if !hasInvitees { warn("nobody is invited yet; `whistle invite NAME --url \(address)` makes a link.") }
        }

        /// Waits a moment for the store to change, wakes the event streams, and hangs up on overdue connections.
        func tend(orUntilInputOn alarms: [File]) {
            changes.wait(orInputOn: alarms)
            site.pulse.beat()
            daemon.connections.dropOverdue()
            _ = File.waitForInput(on: alarms, timeout: Self.watchRest)
        }

        func stop() {
            site.pulse.stop()
            daemon.stop()
        }

        private static func listen(on options: ServerOptions) throws(WhistleError) -> Listener {
            do {
                return try Listener(host: options.host, port: options.port)
            } catch {
                throw WhistleError(
                    .system, "cannot listen on \(authority(options.host, options.port)): \(error.cause)",
                    remedy: .chooseAnAddress)
            }
        }

        /// `127.0.0.1:8080` or `[::1]:8080`
        private static func authority(_ host: String, _ port: UInt16) -> String {
            host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)"
        }

        private static func pem(at path: FilePath) throws -> String {
            guard let bytes = try File(reading: path).readToEnd(limit: pemBytes) else {
                throw WhistleError(.badFile, "\(path) is too large to be a certificate or a key")
            }
            return String(decoding: bytes, as: UTF8.self)
        }
    }
#endif
