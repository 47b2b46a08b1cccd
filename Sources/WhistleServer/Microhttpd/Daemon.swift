#if Server
    import CMicrohttpd
    import Dispatch
    import WhistleModel
    import WhistleSystem

    /// A running libmicrohttpd, with a thread for each connection, so that a handler may simply block.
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
        let site: Site
        let isEncrypted: Bool
        /// Set once, before `init` returns.
        private var handle: OpaquePointer?

        /// Starts to answer. The daemon stays alive until `stop`.
        init(listener: Listener, identity: Identity?, site: Site) throws(WhistleError) {
            self.listener = listener
            self.site = site
            isEncrypted = identity != nil
            connections = Connections(limits: site.limits)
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
            let deadline: ContinuousClock.Instant = .now + site.limits.stopWait
            var awaitsUpload: Bool { connections.isAny(.receivingWrite) && .now < deadline }
            // In this order, a write that passes from the one to the other is seen.
            while awaitsUpload || connections.isAny(.writing) {
                Threads.sleep(for: Self.stopStep)
            }
            let stopped = DispatchSemaphore(value: 0)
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
                MHD_OPTION.CONNECTION_LIMIT.rawValue, UInt32(clamping: site.limits.connections + Connections.spare),
                MHD_OPTION.CONNECTION_TIMEOUT.rawValue, UInt32(clamping: site.limits.idleTime.components.seconds),
                MHD_OPTION.NOTIFY_CONNECTION.rawValue, unsafeBitCast(Self.noteConnection, to: OpaquePointer.self),
                OpaquePointer(context),
                MHD_OPTION.NOTIFY_COMPLETED.rawValue, unsafeBitCast(Self.complete, to: OpaquePointer.self),
                OpaquePointer(context),
                MHD_OPTION.UNESCAPE_CALLBACK.rawValue, unsafeBitCast(Self.leaveEscaped, to: OpaquePointer.self),
                OpaquePointer(context),
            ]
        }

        // What the library calls.

        static let mayConnect: MHD_AcceptPolicyCallback = { context, address, _ in
            MHD_Result(Daemon.at(context)?.connections.mayOpen(from: Peer(IPAddress(socketAddress: address))) == true)
        }

        static let leaveEscaped: @convention(c) (OpaquePointer?, OpaquePointer?, UnsafePointer<UInt8>) -> Int =
            { _, _, text in
                (0...).first { text[$0] == 0 } ?? 0
            }

        static let noteConnection: MHD_NotifyConnectionCallback = { context, handle, _, event in
            guard let daemon = Daemon.at(context), let connection = handle.map(Connection.init) else { return }
            if event == .CONNECTION_NOTIFY_STARTED {
                daemon.connections.opened(connection.socket, from: connection.peer)
            } else {
                daemon.connections.closed(connection.socket)
            }
        }

        /// Called for a request's head, for each piece of its body, and for its end.
        static let advance: MHD_AccessHandlerCallback = { context, handle, path, method, _, data, size, slot in
            guard let daemon = Daemon.at(context), let connection = handle.map(Connection.init), let path, let method,
                let size, let slot
            else { return .NO }
            guard let exchange = slot.pointee.map({ Unmanaged<Exchange>.fromOpaque($0).takeUnretainedValue() }) else {
                let request: Request = connection.request(
                    method: String(cString: method), path: String(cString: path), isEncrypted: daemon.isEncrypted)
                let exchange = Exchange(request, on: connection, of: daemon)
                slot.pointee = Unmanaged.passRetained(exchange).toOpaque()
                return MHD_Result(exchange.begin())
            }
            guard size.pointee > 0 else { return MHD_Result(exchange.finish()) }
            defer { size.pointee = 0 }
            return MHD_Result(exchange.receive(UnsafeRawBufferPointer(start: data, count: size.pointee)))
        }

        static let complete: MHD_RequestCompletedCallback = { _, _, slot, _ in
            if let exchange = slot?.pointee { Unmanaged<Exchange>.fromOpaque(exchange).takeRetainedValue().end() }
            slot?.pointee = nil
        }

        private static func at(_ context: UnsafeMutableRawPointer?) -> Daemon? {
            context.map { Unmanaged<Daemon>.fromOpaque($0).takeUnretainedValue() }
        }
    }

    extension MHD_Result {
        init(_ succeeded: Bool) { self = succeeded ? .YES : .NO }
    }
#endif
