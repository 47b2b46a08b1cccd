#if Server
    import CMicrohttpd
    import WhistleModel
    import WhistleSystem

    /// One of the library's connections. It is valid only on its own thread, while the library calls.
    struct Connection {
        let handle: OpaquePointer

        var socket: Socket {
            Socket(borrowing: whistle_connection_info(handle, .CONNECTION_INFO_CONNECTION_FD)?.pointee.connect_fd ?? -1)
        }

        var peer: Peer {
            let address = whistle_connection_info(handle, .CONNECTION_INFO_CLIENT_ADDRESS)?.pointee.client_addr
            return Peer(IPAddress(socketAddress: address))
        }

        /// The library leaves `path` and the query escaped, so that `%2F` does not split a path.
        func request(method: String, path: String, isEncrypted: Bool) -> Request {
            var headers: [String: String] = [:]
            for case (let name, let value) in values(of: .HEADER_KIND).pairs.map({ ($0.lowercased(), $1) }) {
                headers[name] = headers[name].map { $0 + (name == "cookie" ? "; " : ", ") + value } ?? value
            }
            let query: [(String, String)] = values(of: .GET_ARGUMENT_KIND).pairs.map {
                (Self.unescaped($0), Self.unescaped($1))
            }
            return Request(
                method: method, path: path.split(separator: "/").map { Self.unescaped(String($0))[...] },
                query: QueryItems(pairs: query), headers: headers, peer: peer, isEncrypted: isEncrypted)
        }

        private static func unescaped(_ text: String) -> String {
            guard text.utf8.contains(UInt8(ascii: "%")) else { return text }
            var characters: [CChar] = Array(text.utf8CString)
            let count: Int = MHD_http_unescape(&characters)
            return String(decoding: characters.prefix(count).map(UInt8.init(bitPattern:)), as: UTF8.self)
        }

        /// Queues the response. False means that the connection must be closed.
        func send(_ response: Response) -> Bool {
            guard let reply = reply(with: response.body) else { return false }
            defer { MHD_destroy_response(reply) }
            for (name, value) in response.headers { MHD_add_response_header(reply, name, value) }
            return MHD_queue_response(handle, response.status.rawValue, reply) == .YES
        }

        private func reply(with body: Response.Body) -> OpaquePointer? {
            switch body {
            case .bytes(let bytes):
                bytes.withUnsafeBytes {
                    MHD_create_response_from_buffer(
                        $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
                }
            case .file(let file, let range):
                MHD_create_response_from_fd_at_offset64(UInt64(range.count), file.duplicate(), UInt64(range.lowerBound))
            case .stream(let size, let next): StreamedBody(next, to: socket).reply(size: size)
            }
        }

        private func values(of kind: MHD_ValueKind) -> QueryItems {
            let collect: MHD_KeyValueIteratorN = { found, _, name, nameSize, value, valueSize in
                let pair: (String, String) = (
                    String(decoding: UnsafeRawBufferPointer(start: name, count: nameSize), as: UTF8.self),
                    String(decoding: UnsafeRawBufferPointer(start: value, count: valueSize), as: UTF8.self)
                )
                found?.assumingMemoryBound(to: QueryItems.self).pointee.pairs.append(pair)
                return .YES
            }
            var found = QueryItems()
            withUnsafeMutablePointer(to: &found) { _ = MHD_get_connection_values_n(handle, kind, collect, $0) }
            return found
        }
    }
#endif
