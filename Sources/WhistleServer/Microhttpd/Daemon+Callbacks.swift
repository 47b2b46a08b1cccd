#if Server
    import CMicrohttpd
    import WhistleSystem

    /// What the library calls.
    extension Daemon {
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
                let exchange: Exchange = Exchange(
                    request, on: connection, among: daemon.connections, for: daemon.responder)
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
