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
