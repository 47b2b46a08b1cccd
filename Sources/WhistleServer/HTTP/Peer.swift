import WhistleSystem

/// An address on the network, as far as limits tell one from another.
struct Peer: Hashable, Sendable {
    /// An IPv4 address, or the first half of an IPv6 one: a single home has all of the second half to choose from.
    private let network: [UInt8]
    let isLoopback: Bool

    init(_ address: IPAddress?) {
        network = Array(address?.bytes.prefix(8) ?? [])
        isLoopback = address?.isLoopback ?? false
    }

    /// The address that a proxy gives. It is never loopback, and all that are not addresses count as one.
    init(forwarded text: String) {
        network = Peer(IPAddress(text)).network
        isLoopback = false
    }
}
