#if Server
    import CMicrohttpd
    import WhistleSystem

    /// One request, from its head to its answer. Each step returns false if the connection must be closed.
    final class Exchange {
        private enum State {
            case new
            case receiving(Admission, BodyReader)
            /// With how many more bytes will be read and dropped, for the client to get as far as the answer.
            case refused(Response, allowance: Int)
        }

        /// A refused body up to this size is read to its end first: a client that is cut off may never see why.
        private static let courtesyBytes: Int = 16 << 20

        private let request: Request
        private let connection: Connection
        private let socket: Socket
        private let connections: Connections
        private let site: Site
        private var state: State = .new

        init(_ request: Request, on connection: Connection, of daemon: Daemon) {
            self.request = request
            self.connection = connection
            connections = daemon.connections
            site = daemon.site
            socket = connection.socket
        }

        func begin() -> Bool {
            do {
                try connections.begin(
                    request.isSafe ? .idleOrReading : .receivingWrite, for: request.client, on: socket)
            } catch {
                // An answer at this point also closes the connection.
                return connection.send(error.response)
            }
            do {
                let admission: Admission = try site.admit(request)
                state = .receiving(admission, try BodyReader(admission.intake, of: request, on: connection))
                if case .upload = admission.intake { connections.note(.receivingWrite, on: socket, hasDeadline: false) }
                return true
            } catch {
                let response: Response = refuse(error)
                let mayWait: Bool = request.headers["expect"] == nil && request.contentLength ?? 0 <= Self.courtesyBytes
                return mayWait || connection.send(response)
            }
        }

        func receive(_ bytes: UnsafeRawBufferPointer) -> Bool {
            switch state {
            case .new: return false
            case .receiving(_, let reader):
                do { try reader.add(bytes) } catch { _ = refuse(error) }
                return true
            case .refused(let response, let allowance):
                state = .refused(response, allowance: allowance - bytes.count)
                return bytes.count <= allowance
            }
        }

        func finish() -> Bool {
            defer { state = .new }
            switch state {
            case .new: return false
            case .refused(let response, _): return connection.send(response)
            case .receiving(let admission, let reader):
                connections.note(request.isSafe ? .idleOrReading : .writing, on: socket, hasDeadline: false)
                do {
                    let respond: () throws -> Response = { try admission.respond(reader.finish()) }
                    return connection.send(try admission.changesNothing ? socket.untilHungUp(respond) : respond())
                } catch {
                    return connection.send(site.response(to: error))
                }
            }
        }

        /// The answer is sent, or the connection is gone.
        func end() { connections.end(on: socket) }

        private func refuse(_ error: any Error) -> Response {
            let response: Response = site.response(to: error)
            // A body that will come to nothing must not hold a connection by dripping in.
            connections.note(.idleOrReading, on: socket, hasDeadline: true)
            state = .refused(response, allowance: Self.courtesyBytes)
            return response
        }
    }

    /// A body that the library draws on as it can send.
    final class StreamedBody {
        private let next: () throws -> [UInt8]?
        private let socket: Socket
        private var unsent: ArraySlice<UInt8> = []

        init(_ next: @escaping () throws -> [UInt8]?, to socket: Socket) {
            self.next = next
            self.socket = socket
        }

        /// A response that owns this body.
        func reply(size: Int?) -> OpaquePointer? {
            let read: MHD_ContentReaderCallback = { body, _, buffer, size in
                guard let body else { return MHD_CONTENT_READER_END_OF_STREAM }
                return Unmanaged<StreamedBody>.fromOpaque(body).takeUnretainedValue()
                    .fill(UnsafeMutableRawBufferPointer(start: buffer, count: size))
            }
            let free: MHD_ContentReaderFreeCallback = { $0.map { Unmanaged<StreamedBody>.fromOpaque($0).release() } }
            return MHD_create_response_from_callback(
                size.map(UInt64.init) ?? .max, Response.Body.blockSize, read, Unmanaged.passRetained(self).toOpaque(),
                free)
        }

        private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
            while unsent.isEmpty {
                do {
                    guard !socket.hasHungUp, let bytes = try socket.untilHungUp(next) else {
                        return MHD_CONTENT_READER_END_OF_STREAM
                    }
                    unsent = ArraySlice(bytes)
                } catch {
                    return MHD_CONTENT_READER_END_WITH_ERROR
                }
            }
            let count: Int = min(buffer.count, unsent.count)
            buffer.copyBytes(from: unsent.prefix(count))
            unsent = unsent.dropFirst(count)
            return count
        }
    }
#endif
