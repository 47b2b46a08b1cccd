#if Server
    import CMicrohttpd
    import Glibc

    /// A body of no fixed length, which the library draws on as it can send.
    final class StreamedBody {
        private static let blockSize: Int = 4096

        private let next: () -> String?
        private let socket: Int32
        private var unsent: ArraySlice<UInt8> = []

        init(_ next: @escaping () -> String?, to socket: Int32) { (self.next, self.socket) = (next, socket) }

        /// A response that owns this body.
        func reply() -> OpaquePointer? {
            let read: MHD_ContentReaderCallback = { body, _, buffer, size in
                guard let body else { return MHD_CONTENT_READER_END_OF_STREAM }
                return Unmanaged<StreamedBody>.fromOpaque(body).takeUnretainedValue()
                    .fill(UnsafeMutableRawBufferPointer(start: buffer, count: size))
            }
            let free: MHD_ContentReaderFreeCallback = { $0.map { Unmanaged<StreamedBody>.fromOpaque($0).release() } }
            return MHD_create_response_from_callback(
                .max, Self.blockSize, read, Unmanaged.passRetained(self).toOpaque(), free)
        }

        /// A listener has nothing more to say, so input means that it has gone. The library would learn it only by sending.
        private var hasHungUp: Bool {
            var request: pollfd = pollfd(fd: socket, events: Int16(POLLIN), revents: 0)
            return poll(&request, 1, 0) > 0
        }

        private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
            while unsent.isEmpty {
                guard !hasHungUp, let text = next() else { return MHD_CONTENT_READER_END_OF_STREAM }
                unsent = ArraySlice(text.utf8)
            }
            let count: Int = min(buffer.count, unsent.count)
            buffer.copyBytes(from: unsent.prefix(count))
            unsent = unsent.dropFirst(count)
            return count
        }
    }
#endif
