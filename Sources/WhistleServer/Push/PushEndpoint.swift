import WhistleModel

/// An address that a browser gave us to push to, and that we are willing to call.
///
/// It takes only the plainest way of writing one, so that libcurl cannot read another host in it than we do.
struct PushEndpoint: Sendable {
    /// Those of Chrome, Chromium and Firefox.
    private static let knownHosts: [String] = [
        "fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com",
    ]
    /// Safari and Edge use many hosts.
    private static let knownDomains: [String] = [".push.apple.com", ".notify.windows.com"]
    private static let scheme: String = "https://"
    /// Edge's, the longest, have some 500 characters.
    private static let longest: Int = 2_048

    let url: String
    /// With its port, if that is not 443.
    let host: String

    var origin: String { Self.scheme + host }

    /// `addedHosts` are the owner's, each a `HOST` or a `HOST:PORT`.
    init(_ url: String, addedHosts: [String]) throws(WhistleError) {
        let isPlain: Bool = url.utf8.allSatisfy { (0x21..<0x7F).contains($0) && !"\\#".utf8.contains($0) }
        guard url.hasPrefix(Self.scheme), isPlain, url.utf8.count <= Self.longest else {
            throw .usage("a push address must be a plain HTTPS address")
        }
        let host: String = Self.normalized(url.dropFirst(Self.scheme.count).prefix { $0 != "/" })
        let isName: Bool = host.allSatisfy { $0.isLetter || $0.isNumber || ".-".contains($0) }
        let isKnown: Bool = Self.knownHosts.contains(host) || Self.knownDomains.contains(where: host.hasSuffix)
        let isService: Bool = isName && isKnown
        guard isService || addedHosts.contains(where: { Self.normalized($0[...]) == host }) else {
            throw .usage("this server does not push to \(host.quoted)", remedy: "Its owner can add that host.")
        }
        self.url = url
        self.host = host
    }

    private static func normalized(_ host: Substring) -> String {
        (host.hasSuffix(":443") ? host.dropLast(4) : host).lowercased()
    }
}
