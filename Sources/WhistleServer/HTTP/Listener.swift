import Glibc
import WhistleCore
import WhistleSystem

/// A socket that takes connections.
struct Listener: Sendable {
    let socket: File
    /// The port that the system gave, also when any would do.
    let port: UInt16
    /// Whether only this machine can reach it.
    let isLoopback: Bool

    /// Listens on the first address of `host`.
    init(host: String, port: UInt16) throws(WhistleError) {
        func failure(_ cause: String, remedy: String = "Choose another address with --listen.") -> WhistleError {
            WhistleError(.system, "cannot listen on \(Self.authority(host, port)): \(cause)", remedy: remedy)
        }
        var hints: addrinfo = addrinfo()
        (hints.ai_socktype, hints.ai_flags) = (Int32(SOCK_STREAM.rawValue), AI_NUMERICSERV)
        var found: UnsafeMutablePointer<addrinfo>?
        let code: Int32 = getaddrinfo(host, String(port), &hints, &found)
        guard code == 0, let address = found?.pointee else { throw failure(String(cString: gai_strerror(code))) }
        defer { freeaddrinfo(found) }

        let kind: Int32 = address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
        let descriptor: Int32 = Glibc.socket(address.ai_family, kind, 0)
        guard descriptor >= 0 else { throw failure(String(cString: strerror(errno))) }
        socket = File(owning: descriptor, name: "a socket")
        // A restart need not wait for the last run's connections to fade.
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, [Int32(1)], socklen_t(MemoryLayout<Int32>.size))
        var length: socklen_t = address.ai_addrlen
        guard bind(descriptor, address.ai_addr, length) == 0, listen(descriptor, SOMAXCONN) == 0,
            getsockname(descriptor, address.ai_addr, &length) == 0
        else { throw failure(String(cString: strerror(errno))) }
        // The port has the same place in both families.
        self.port = UInt16(bigEndian: UnsafeRawPointer(address.ai_addr).load(as: sockaddr_in.self).sin_port)
        isLoopback = Peer(address.ai_addr).isLoopback
    }

    /// `127.0.0.1:8080` or `[::1]:8080`
    static func authority(_ host: String, _ port: UInt16) -> String {
        host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)"
    }

    /// Has the system refuse new connections.
    func stop() { shutdown(socket.descriptor, Int32(SHUT_RDWR)) }
}
