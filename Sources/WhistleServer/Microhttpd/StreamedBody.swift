#if Server
    import CMicrohttpd
    import WhistleSystem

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
