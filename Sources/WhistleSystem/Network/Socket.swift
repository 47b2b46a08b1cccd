import Glibc

/// A socket that someone else opens and closes.
package struct Socket: Hashable, Sendable {
    /// Linux's `POLLRDHUP`, which Swift does not import.
    private static let peerHasClosed: Int16 = 0x2000

    private let descriptor: Int32

    package init(borrowing descriptor: Int32) { self.descriptor = descriptor }

    /// Whether the other end has closed the connection.
    package var hasHungUp: Bool {
        var request = pollfd(fd: descriptor, events: Self.peerHasClosed, revents: 0)
        return poll(&request, 1, 0) > 0
    }

    /// Ends the connection, or the listening, and wakes any thread that waits on it.
    package func shutDown() { shutdown(descriptor, Int32(SHUT_RDWR)) }
}

extension File {
    /// Another descriptor of this file, for a library to close.
    package func duplicate() -> Int32 { fcntl(descriptor, F_DUPFD_CLOEXEC, 0) }
}

/// A socket that takes connections.
package struct Listener: Sendable {
    /// Why an address cannot be listened on.
    package struct Failure: Error {
        package let cause: String
    }

    package let socket: File
    /// The port that the system gave, also when any would do.
    package let port: UInt16
    /// Whether only this machine can reach it.
    package let isLoopback: Bool

    /// Listens on the first address of `host`.
    package init(host: String, port: UInt16) throws(Failure) {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        hints.ai_flags = AI_NUMERICSERV
        var found: UnsafeMutablePointer<addrinfo>?
        let code: Int32 = getaddrinfo(host, String(port), &hints, &found)
        guard code == 0, let address = found?.pointee else { throw Failure(cause: String(cString: gai_strerror(code))) }
        defer { freeaddrinfo(found) }

        let kind: Int32 = address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
        let descriptor: Int32 = Glibc.socket(address.ai_family, kind, 0)
        guard descriptor >= 0 else { throw Failure(cause: String(cString: strerror(errno))) }
        socket = File(owning: descriptor, name: "a socket")
        // A restart need not wait for the last run's connections to fade.
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, [Int32(1)], socklen_t(MemoryLayout<Int32>.size))
        var length: socklen_t = address.ai_addrlen
        guard bind(descriptor, address.ai_addr, length) == 0, listen(descriptor, SOMAXCONN) == 0,
            getsockname(descriptor, address.ai_addr, &length) == 0
        else { throw Failure(cause: String(cString: strerror(errno))) }
        // The port has the same place in both families.
        self.port = UInt16(bigEndian: UnsafeRawPointer(address.ai_addr).load(as: sockaddr_in.self).sin_port)
        isLoopback = IPAddress(socketAddress: address.ai_addr)?.isLoopback ?? false
    }

    /// Has the system refuse new connections.
    package func stop() { Socket(borrowing: socket.descriptor).shutDown() }
}

/// An address on a network. An IPv4 address in IPv6's form is the IPv4 one.
package struct IPAddress: Hashable, Sendable {
    private static let mappedPrefix: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF]

    /// 4 or 16 of them.
    package let bytes: [UInt8]

    /// Reads `192.0.2.1` or `2001:db8::1`.
    package init?(_ text: String) {
        var bytes: [UInt8] = Array(repeating: 0, count: 16)
        guard inet_pton(AF_INET6, text.contains(":") ? text : "::ffff:" + text, &bytes) == 1 else { return nil }
        self.init(bytes: bytes)
    }

    /// Reads a `struct sockaddr`.
    package init?(socketAddress raw: UnsafeRawPointer?) {
        guard let raw else { return nil }
        switch Int32(raw.load(as: sockaddr.self).sa_family) {
        case AF_INET: self.init(bytes: withUnsafeBytes(of: raw.load(as: sockaddr_in.self).sin_addr, Array.init))
        case AF_INET6: self.init(bytes: withUnsafeBytes(of: raw.load(as: sockaddr_in6.self).sin6_addr, Array.init))
        default: return nil
        }
    }

    private init(bytes: [UInt8]) { self.bytes = bytes.starts(with: Self.mappedPrefix) ? Array(bytes.suffix(4)) : bytes }

    package var isLoopback: Bool { bytes.count == 4 ? bytes[0] == 127 : bytes.drop { $0 == 0 } == [1] }
}
