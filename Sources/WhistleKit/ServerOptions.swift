import WhistleModel
import WhistleSystem

/// How the server was asked to run.
package struct ServerOptions: Sendable {
    /// Serves the store until an interrupt. It calls `listening` with its address once it takes connections,
    /// and `warn` with anything that the owner should know.
    package typealias Server = (
        _ options: ServerOptions, _ store: StoreFile, _ listening: (String) throws -> Void,
        _ warn: @escaping @Sendable (String) -> Void
    ) throws -> Void

    /// A name or an address; an IPv6 one is without its brackets.
    package private(set) var host: String = "127.0.0.1"
    /// 0 takes any free port.
    package private(set) var port: UInt16 = 8080
    /// Whether people without an invitation may read and listen.
    package let isPublic: Bool
    package let tls: (certificate: FilePath, key: FilePath)?
    /// Push services beside the browsers' own, each a `HOST` or a `HOST:PORT`.
    package let pushHosts: [String]

    /// Reads `listen` as `HOST:PORT` or `[IPv6]:PORT`.
    package init(
        listen: String?, isPublic: Bool, tls: (certificate: FilePath, key: FilePath)?, pushHosts: [String] = []
    ) throws(WhistleError) {
        if let host = pushHosts.first(where: { $0.isEmpty || $0.contains(where: "/@?*".contains) }) {
            throw .usage(
                "\(host.quoted) is not a host", remedy: "Write it as push.example.org, with :PORT unless that is 443.")
        }
        self.pushHosts = pushHosts
        self.isPublic = isPublic
        self.tls = tls
        guard let listen else { return }
        guard let colon = listen.lastIndex(of: ":"), colon != listen.startIndex,
            case let digits = String(listen[colon...].dropFirst()), digits.isDigits, let number = UInt16(digits)
        else {
            throw .usage("cannot listen on \(listen.quoted)", remedy: "Write it as HOST:PORT, such as 0.0.0.0:8080.")
        }
        host = listen[..<colon].filter { $0 != "[" && $0 != "]" }
        port = number
    }
}
