import WhistleSystem

/// What to send to a server.
package struct HTTPRequest: Sendable {
    /// A part of the body.
    package enum Piece: Sendable {
        case bytes([UInt8])
        /// The first `size` bytes of a file, whose position is not moved.
        case file(File, size: Int)

        package var size: Int {
            switch self {
            case .bytes(let bytes): bytes.count
            case .file(_, let size): size
            }
        }
    }

    package var method: String
    package var url: String
    /// No value may hold a line break.
    package var headers: [String: String] = [:]
    package var body: [Piece] = []
    /// How long nothing may move, in either direction.
    package var silenceLimit: Duration = .seconds(60)
    /// Whether it does no harm if it arrives twice. libcurl repeats a request by itself when a connection that it
    /// reused turns out dead, so any other request gets a new one.
    package var isRepeatable: Bool
    /// Whether to pass by the proxy that the environment names.
    package var avoidsProxy: Bool = false

    package init(_ method: String, _ url: String) {
        self.method = method
        self.url = url
        isRepeatable = method == "GET"
    }

    package var bodySize: Int { body.reduce(0) { $0 + $1.size } }
}

/// The head of an answer.
package struct HTTPHead: Sendable {
    package var status: Int = 0
    /// By their names in lower case.
    package var headers: [String: String] = [:]

    package var isSuccess: Bool { (200..<300).contains(status) }
}

/// Why no whole answer came, mostly with libcurl's words for it.
package enum HTTPError: Error, Equatable {
    /// This build has no libcurl, or this machine has none.
    case missingLibrary(String)
    /// Nothing of the request was sent.
    case unreachable(String)
    /// The certificate is not to be trusted, and nothing of the request was sent.
    case untrusted(String)
    /// The other end does not speak HTTP, or not in the way that the address says.
    case notHTTP(String)
    /// The request may or may not have arrived.
    case broken(String)
    /// Nothing moved for the request's `silenceLimit`.
    case silent
}
