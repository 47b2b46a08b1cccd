#if Server
    import CMicrohttpd
    import Dispatch
    import WhistleCore
    import WhistleSystem

    /// A running libmicrohttpd, with a thread for each connection, so that a responder may simply block.
    ///
    /// It logs nothing: a request's address may hold a token.
    final class Daemon: @unchecked Sendable {
        /// A certificate chain and its key, in PEM.
        struct Identity {
            let certificate: String
            let key: String
        }

        private static let modernTLS: StaticString = "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"
        /// How often `stop` looks whether the writes are done.
        private static let stopStep: Duration = .milliseconds(10)
        /// How long `stop` waits for reads, such as the conversion of a long recording, that nobody will hear.
        private static let readPatience: DispatchTimeInterval = .seconds(2)

        let connections: Connections
        private let listener: Listener
        let responder: any Responder
        private let limits: ServerLimits
        let isEncrypted: Bool
        /// Set once, before `init` returns.
        private var handle: OpaquePointer?

        /// Starts to answer. The daemon stays alive until `stop`.
        init(listener: Listener, identity: Identity?, limits: ServerLimits, responder: any Responder)
            throws(WhistleError)
        {
            self.listener = listener
            self.responder = responder
            self.limits = limits
            isEncrypted = identity != nil
            connections = Connections(limits: limits)
            let context: UnsafeMutableRawPointer = Unmanaged.passRetained(self).toOpaque()
            let flags: [MHD_FLAG] =
                [MHD_USE_THREAD_PER_CONNECTION, MHD_USE_POLL_INTERNAL_THREAD, MHD_USE_ITC]
                + (isEncrypted ? [MHD_USE_TLS] : [])
            // The library reads the identity while it starts, and keeps its own copy.
            handle = (identity?.certificate ?? "").withCString { certificate in
                (identity?.key ?? "").withCString { key in
                    let tls: [any CVarArg] = [
                        MHD_OPTION.HTTPS_MEM_CERT.rawValue, certificate, MHD_OPTION.HTTPS_MEM_KEY.rawValue, key,
                        MHD_OPTION.HTTPS_PRIORITIES.rawValue, Self.modernTLS.utf8Start,
                    ]
                    return withVaList(options(context) + (isEncrypted ? tls : []) + [MHD_OPTION.END.rawValue]) {
                        MHD_start_daemon_va(
                            flags.reduce(0) { $0 | $1.rawValue }, 0, Self.mayConnect, context, Self.advance, context, $0
                        )
                    }
                }
            }
            guard handle == nil else { return }
            Unmanaged.passUnretained(self).release()
            throw isEncrypted
                ? WhistleError(
                    .badFile, "cannot start TLS with this certificate and key",
                    remedy: "Both must be in PEM and belong together, and the key must have no passphrase.")
                : WhistleError(.system, "cannot start the server")
        }

        /// Takes no more requests, finishes and answers the writes under way, and closes every connection.
        func stop() {
            connections.refuseNewRequests()
            _ = File(owning: MHD_quiesce_daemon(handle), name: "the library's socket, which this closes")
            listener.stop()
            let deadline: ContinuousClock.Instant = .now + limits.stopWait
            var awaitsUpload: Bool { connections.isAny(.receivingWrite) && .now < deadline }
            // In this order, a write that passes from the one to the other is seen.
            while awaitsUpload || connections.isAny(.writing) {
                Threads.sleep(for: Self.stopStep)
            }
            let stopped: DispatchSemaphore = DispatchSemaphore(value: 0)
            Threads.detach { [self] in
                MHD_stop_daemon(handle)
                Unmanaged.passUnretained(self).release()
                stopped.signal()
            }
            _ = stopped.wait(timeout: .now() + Self.readPatience)
        }

        private func options(_ context: UnsafeMutableRawPointer) -> [any CVarArg] {
            [
                MHD_OPTION.LISTEN_SOCKET.rawValue, listener.socket.duplicate(),
                MHD_OPTION.CONNECTION_LIMIT.rawValue, UInt32(clamping: limits.connections + Connections.spare),
                MHD_OPTION.CONNECTION_TIMEOUT.rawValue, UInt32(clamping: limits.idleTime.components.seconds),
                MHD_OPTION.NOTIFY_CONNECTION.rawValue, unsafeBitCast(Self.noteConnection, to: OpaquePointer.self),
                OpaquePointer(context),
                MHD_OPTION.NOTIFY_COMPLETED.rawValue, unsafeBitCast(Self.complete, to: OpaquePointer.self),
                OpaquePointer(context),
                MHD_OPTION.UNESCAPE_CALLBACK.rawValue, unsafeBitCast(Self.leaveEscaped, to: OpaquePointer.self),
                OpaquePointer(context),
            ]
        }
    }
#endif
