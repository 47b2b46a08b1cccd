import Glibc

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
