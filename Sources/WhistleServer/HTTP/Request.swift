import WhistleModel
import WhistleSystem

/// The head of a request: all but its body.
struct Request: Sendable {
    /// The longest that browsers keep a cookie. Each visit starts it again.
    private static let cookieSeconds: Int = 400 * 24 * 60 * 60

    let method: String
    /// The parts between slashes, decoded.
    let path: [Substring]
    let query: QueryItems
    /// By their names in lower case.
    let headers: [String: String]
    /// The other end of the connection, which may be a proxy.
    let peer: Peer
    let isEncrypted: Bool

    /// Read here, since libmicrohttpd gives up at a cookie that it dislikes, and any app on the host can set one.
    var cookies: QueryItems {
        let pairs: [[Substring]] = (headers["cookie"] ?? "").split(separator: ";").map {
            $0.split(separator: "=", maxSplits: 1)
        }
        return QueryItems(pairs: pairs.filter { $0.count == 2 }.map { (String($0[0]).trimmed, String($0[1]).trimmed) })
    }

    /// The header that gives this browser a cookie, or with nil takes it away.
    ///
    /// `Lax`, because a link that is tapped in a chat app comes from another site.
    func settingCookie(_ name: String, to value: String?) -> [String: String] {
        let life: Int = value == nil ? 0 : Self.cookieSeconds
        let cookie: String = "\(name)=\(value ?? ""); Path=/; Max-Age=\(life); HttpOnly; SameSite=Lax"
        return ["Set-Cookie": isSecure ? cookie + "; Secure" : cookie]
    }

    /// Whether the method promises to change nothing.
    var isSafe: Bool { method == "GET" || method == "HEAD" }

    var hasBody: Bool { contentLength ?? 0 > 0 || headers["transfer-encoding"] != nil }

    /// The length that the client announced for the body.
    var contentLength: Int? { headers["content-length"].map { Int($0) ?? .max } }

    /// Who is asking. Only a proxy on this machine is believed when it names someone else.
    var client: Peer {
        guard peer.isLoopback, let forwarded = headers["x-forwarded-for"] else { return peer }
        return Peer(forwarded: String(forwarded.split(separator: ",").last ?? "").trimmed)
    }

    /// Whether the browser's own connection is encrypted, to this server or to a proxy before it.
    var isSecure: Bool { isEncrypted || headers["x-forwarded-proto"]?.lowercased().hasPrefix("https") == true }

    /// The server's address as this client knows it.
    var serverAddress: ServerAddress { (try? ServerAddress((isSecure ? "https://" : "http://") + host)) ?? .local }

    private var host: String { (headers["x-forwarded-host"] ?? headers["host"] ?? "").lowercased() }

    /// Whether a browser says that a page of another site sent this. A script says nothing, and is not.
    var isFromAnotherSite: Bool {
        if let site = headers["sec-fetch-site"] { return site != "same-origin" }
        // Browsers send the header above only to HTTPS and localhost.
        guard let origin = headers["origin"]?.lowercased() else { return false }
        return origin != "http://\(host)" && origin != "https://\(host)"
    }
}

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
