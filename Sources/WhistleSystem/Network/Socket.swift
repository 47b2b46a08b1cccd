import Glibc

/// A socket that someone else opens and closes.
package struct Socket: Hashable, Sendable {
    /// Linux's `POLLRDHUP`, which Swift does not import.
    private static let peerHasClosed: Int16 = 0x2000

    private let descriptor: Int32

    package init(borrowing descriptor: Int32) { self.descriptor = descriptor }

    /// Whether the other end has closed the connection.
    package var hasHungUp: Bool {
        var request: pollfd = pollfd(fd: descriptor, events: Self.peerHasClosed, revents: 0)
        return poll(&request, 1, 0) > 0
    }

    /// Ends the connection, or the listening, and wakes any thread that waits on it.
    package func shutDown() { shutdown(descriptor, Int32(SHUT_RDWR)) }
}

extension File {
    /// Another descriptor of this file, for a library to close.
    package func duplicate() -> Int32 { fcntl(descriptor, F_DUPFD_CLOEXEC, 0) }
}
