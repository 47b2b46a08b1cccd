internal import FoundationEssentials

/// Where people reach a server: `https://tunes.example.org`.
package struct ServerAddress: Sendable, TextCodable {
    package static let local: ServerAddress = ServerAddress(stored: "http://127.0.0.1:8080")

    /// Without a slash at its end.
    package let description: String

    package init(_ typed: String) throws(WhistleError) {
        var address: String = typed.trimmed
        while address.hasSuffix("/") { address.removeLast() }
        let hasScheme: Bool = ["http://", "https://"].contains { address.lowercased().hasPrefix($0) }
        let isPlain: Bool = !address.unicodeScalars.contains {
            $0.isTerminalControl || " ?#".unicodeScalars.contains($0)
        }
        guard hasScheme, isPlain, address.utf8.count <= Limits.titleLength else {
            throw .usage("\(typed.quoted) is not a web address", remedy: "Write it as https://tunes.example.org.")
        }
        description = address
    }

    package init(stored address: String) { description = address }

    package var isEncrypted: Bool { description.lowercased().hasPrefix("https:") }

    private var host: String { URLComponents(string: description)?.host?.lowercased() ?? "" }

    /// Whether it leads only to the device that opens it.
    package var isLoopback: Bool {
        let isLocalNumber: Bool = host.hasPrefix("127.") && host.allSatisfy { $0.isNumber || $0 == "." }
        return isLocalNumber || ["localhost", "0.0.0.0", "[::1]", "::1"].contains(host)
    }

    /// Its host, if that is a name that the whole internet could know, in ASCII.
    package var publicHost: String? {
        let labels: [Substring] = host.split(separator: ".")
        let isName: Bool = labels.count > 1 && labels.joined().allSatisfy { $0.isASCIILetterOrDigit || $0 == "-" }
        guard isName, let last = labels.last, last.first?.isLetter == true else { return nil }
        return Self.privateDomains.contains(last) ? nil : labels.joined(separator: ".")
    }

    private static let privateDomains: [Substring] = [
        "local", "localhost", "localdomain", "lan", "home", "arpa", "internal", "intranet", "corp", "test", "invalid",
        "example",
    ]

    /// The same for every way of writing one server's address.
    package var key: String {
        guard let parts = URLComponents(string: description), parts.host != nil else { return description }
        let port: String? = parts.port.flatMap { $0 == (isEncrypted ? 443 : 80) ? nil : ":\($0)" }
        return "\(isEncrypted ? "https" : "http")://\(host)\(port ?? "")\(parts.percentEncodedPath)"
    }
}

/// The link of an invitation, taken apart.
package struct InvitationLink: Sendable {
    package let address: ServerAddress
    package let token: String

    /// An error never quotes the text, which may hold a token.
    package init(_ typed: String) throws(WhistleError) {
        // A mail program puts brackets around a link, and a sentence a full stop after it.
        let link = String(typed.drop { !$0.isLetter }.prefix { $0 != "?" && $0 != "#" })
        guard let marker = link.ranges(of: Invitation.pathPrefix).last,
            let address = try? ServerAddress(String(link[..<marker.lowerBound])),
            case let token = link[marker.upperBound...].prefix(while: \.isASCIILetterOrDigit), !token.isEmpty
        else {
            throw .usage(
                "that is not an invitation link",
                remedy: "One looks like https://tunes.example.org\(Invitation.pathPrefix)TOKEN.")
        }
        self.address = address
        self.token = String(token)
    }
}
