import Glibc

/// An address on the network, as far as limits tell one from another.
struct Peer: Hashable, Sendable {
    private static let mappedPrefix: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF]

    /// An IPv4 address, or the first half of an IPv6 one: a single home has all of the second half to choose from.
    private let network: [UInt8]
    let isLoopback: Bool

    init(_ address: UnsafePointer<sockaddr>?) {
        let raw: UnsafeRawPointer? = UnsafeRawPointer(address)
        switch address.map({ Int32($0.pointee.sa_family) }) {
        case AF_INET:
            self.init(bytes: withUnsafeBytes(of: raw?.load(as: sockaddr_in.self).sin_addr ?? .init(), Array.init))
        case AF_INET6:
            self.init(bytes: withUnsafeBytes(of: raw?.load(as: sockaddr_in6.self).sin6_addr ?? .init(), Array.init))
        default: self.init(bytes: [])
        }
    }

    /// The address that a proxy gives. It is never loopback, and all that are not addresses count as one.
    init(forwarded text: String) {
        var bytes: [UInt8] = Array(repeating: 0, count: 16)
        let isAddress: Bool = inet_pton(AF_INET6, text.contains(":") ? text : "::ffff:" + text, &bytes) == 1
        (network, isLoopback) = (Peer(bytes: isAddress ? bytes : []).network, false)
    }

    private init(bytes: [UInt8]) {
        let address: [UInt8] = bytes.starts(with: Self.mappedPrefix) ? Array(bytes.suffix(4)) : bytes
        network = Array(address.prefix(8))
        isLoopback = address.count == 4 ? address[0] == 127 : address.drop { $0 == 0 } == [1]
    }
}
