import Synchronization
import WhistleSystem

/// Makes requests through libcurl, which is loaded for the first one. Any thread may use it, also from a callback.
///
/// It verifies certificates, speaks only HTTP and HTTPS, and follows no redirect.
package final class HTTPClient: Sendable {
    /// Certificates to trust in place of the system's, as the curl program takes them.
    private let authorities: FilePath?
    #if Remote
        /// Each keeps its connections open for the next request.
        private let idle: Mutex<[CurlHandle]> = Mutex([])
    #endif

    package init(environment: Environment) {
        authorities = environment.path("CURL_CA_BUNDLE") ?? environment.path("SSL_CERT_FILE")
    }

    /// Sends the request, and returns the head of the answer once its body has ended.
    ///
    /// - Parameters:
    ///   - request: What to send.
    ///   - tick: Gets the count of the body's bytes that have gone, at least once a second.
    ///   - receive: Gets each piece of the answer's body.
    /// - Returns: The head, whatever its status.
    /// - Throws: `HTTPError`, or what a closure threw, which ends the exchange.
    package func send(
        _ request: HTTPRequest, tick: (Int) throws -> Void = { _ in }, receive: (HTTPHead, [UInt8]) throws -> Void
    ) throws -> HTTPHead {
        #if Remote
            let handle: CurlHandle = try idle.withLock { $0.popLast() } ?? CurlHandle()
            defer { idle.withLock { $0.append(handle) } }
            return try withoutActuallyEscaping(tick) { tick in
                try withoutActuallyEscaping(receive) { receive in
                    try handle.perform(Transfer(request, tick: tick, receive: receive), trusting: authorities)
                }
            }
        #else
            throw HTTPError.missingLibrary(
                "this build has no libcurl; install libcurl4-gnutls-dev and build with the trait Remote")
        #endif
    }
}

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

    /// The wait that `Retry-After` asks for, in seconds or until a date.
    package var retryAfter: Duration? {
        guard let text = headers["retry-after"] else { return nil }
        if let seconds = UInt32(text) { return .seconds(seconds) }
        #if Remote
            if let date = Libcurl.loaded?.readDate(text, nil), date >= 0 {
                return .seconds(max(date - CivilTime.secondsNow, 0))
            }
        #endif
        return nil
    }
}

/// Why no whole answer came, mostly with libcurl's words for it.
package enum HTTPError: Error, Equatable {
    /// This build has no libcurl, or this machine has none.
    case missingLibrary(String)
    /// Nothing of the request was sent.
    case unreachable(String)
    /// The proxy that the environment names answered with this status, and the server got nothing.
    case proxyRefused(Int)
    /// The certificate is not to be trusted, and nothing of the request was sent.
    case untrusted(String)
    /// The other end does not speak HTTP, or not in the way that the address says.
    case notHTTP(String)
    /// The request may or may not have arrived.
    case broken(String)
    /// Nothing moved for the request's `silenceLimit`.
    case silent
}
