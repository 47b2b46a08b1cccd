import Synchronization
import WhistleModel
import WhistleSystem

/// The way to one server, with one token. It checks once that this is a whistle server and who we are to it.
final class ServerLink: Sendable {
    /// Far more than the longest page, and little enough to hold in memory.
    private static let replyBytes: Int = 256 << 20
    /// More than a WAV can hold.
    private static let downloadBytes: Int = 8 << 30
    /// An error's body is cut to this, and the answer to the first question is refused past it.
    private static let shortReplyBytes: Int = 1 << 20
    private static let greetingTime: Duration = .seconds(20)

    let address: ServerAddress
    let token: String?

    private let claimedName: PersonName?
    private let patience: Duration
    private let client: HTTPClient
    private let knownSession: Mutex<Session?> = Mutex(nil)

    init(to address: ServerAddress, token: String?, claiming name: PersonName?, environment: Environment) {
        self.address = address
        self.token = token
        claimedName = name
        patience = environment.lockTimeout ?? Retries.usualPatience
        client = HTTPClient(environment: environment)
    }

    /// The session, which is asked for the first time only. With a time limit, there is one try.
    @discardableResult
    func session(within limit: Duration? = nil) throws -> Session {
        if let session = knownSession.withLock({ $0 }) { return session }
        let request = APIRequest("GET /api/session").waiting(limit ?? Self.greetingTime)
        let session: Session
        do {
            session = try fetch(
                request, retries: limit == nil ? Retries(patience: patience) : .once, byteLimit: Self.shortReplyBytes)
        } catch let error as WhistleError where error.code == .notFound {
            throw notAWhistleServer("it has nothing at /api")
        }
        if let claimedName, session.name.map(claimedName.isNamed) != true {
            throw WhistleError(
                .forbidden,
                "on a server the token says who acts, and that is \(session.name ?? "nobody"), not \(claimedName)")
        }
        knownSession.withLock { $0 = session }
        return session
    }

    func call<Reply: Decodable>(_ request: APIRequest, sending: (Progress) -> Void = { _ in }) throws -> Reply {
        try session()
        return try fetch(request, retries: Retries(patience: patience), byteLimit: Self.replyBytes, sending: sending)
    }

    /// A request that needs no session.
    func callUninvited<Reply: Decodable>(_ request: APIRequest) throws -> Reply {
        try fetch(request, retries: Retries(patience: patience), byteLimit: Self.shortReplyBytes)
    }

    /// Fills `file` with the answer, and returns its head.
    func download(_ request: APIRequest, into file: File) throws -> HTTPHead {
        try session()
        return try retrying(request, Retries(patience: patience)) {
            var size: Int = 0
            return try exchange(request) { bytes in
                guard size < Self.downloadBytes else { throw notAWhistleServer("its answer has no end") }
                try file.write(bytes, at: size)
                size += bytes.count
            }
        }
    }

    /// One try, whose answer goes to `receive` unless it is a refusal.
    ///
    /// - Throws: `HTTPError` or `Rejection`, which `explain` puts into words.
    @discardableResult
    func exchange(
        _ request: APIRequest, tick: (Int) throws -> Void = { _ in },
        receive: ([UInt8]) throws -> Void
    ) throws -> HTTPHead {
        var http: HTTPRequest = request.http
        http.url = address.description + http.url
        http.avoidsProxy = address.isLoopback
        http.headers["Authorization"] = try token.map(Self.bearer)
        var refusal: [UInt8] = []
        let head: HTTPHead = try client.send(http) { sent in
            try Retries.stopIfInterrupted()
            try tick(sent)
        } receive: { head, bytes in
            guard !head.isSuccess else { return try receive(bytes) }
            guard refusal.count < Self.shortReplyBytes else { throw Rejection(head: head, body: []) }
            refusal += bytes
        }
        guard head.isSuccess else { throw Rejection(head: head, body: refusal) }
        return head
    }

    private func fetch<Reply: Decodable>(
        _ request: APIRequest, retries: Retries, byteLimit: Int, sending: (Progress) -> Void = { _ in }
    ) throws -> Reply {
        let body: [UInt8] = try retrying(request, retries) {
            var body: [UInt8] = []
            try exchange(request) {
                sending(Progress(done: $0, total: request.http.bodySize))
            } receive: {
                guard body.count < byteLimit else { throw notAWhistleServer("its answer has no end") }
                body += $0
            }
            return body
        }
        do { return try Reply.decoded(fromJSON: body) } catch {
            throw notAWhistleServer("its answer is not whistle's JSON")
        }
    }

    private func retrying<Result>(_ request: APIRequest, _ retries: Retries, _ attempt: () throws -> Result) throws
        -> Result
    {
        var retries: Retries = retries
        while true {
            do {
                return try attempt()
            } catch {
                guard let pause = retries.pause(after: error, isRepeatable: request.http.isRepeatable) else {
                    throw explain(error, of: request)
                }
                _ = File.waitForInput(on: Interrupts.alarms, timeout: pause)
                try Retries.stopIfInterrupted()
            }
        }
    }

    private static func bearer(_ token: String) throws -> String {
        guard token.utf8.allSatisfy({ (0x21..<0x7F).contains($0) }) else {
            throw WhistleError(.unauthorized, "the token has characters that no token has", remedy: .logIn)
        }
        return "Bearer " + token
    }

    /// A failed exchange in words for a person. Any other error stays as it is.
    func explain(_ error: any Error, of request: APIRequest) -> any Error {
        let remedy: String =
            request.http.isRepeatable
            ? "Check the network, and try again."
            : "The server may have done it all the same; look before you try again."
        if let rejection = error as? Rejection { return explain(rejection, ifCutOff: remedy) }
        return switch error as? HTTPError {
        case nil: error
        case .missingLibrary(let cause): WhistleError(.missingTool, "cannot use a server as the store: \(cause)")
        case .unreachable(let cause):
            WhistleError(
                .unreachable, "cannot reach \(address): \(cause)",
                remedy: "Is the address right, and the server running?")
        case .proxyRefused(let status):
            WhistleError(
                .unreachable, "your proxy does not pass the request on to \(address): status \(status)",
                remedy: status == 407
                    ? "It wants a name and a password, in https_proxy or http_proxy."
                    : "Check https_proxy and no_proxy.")
        case .untrusted(let cause):
            WhistleError(
                .unreachable, "cannot trust the certificate of \(address): \(cause)",
                remedy: "If its owner made the certificate, get a copy and name that file in SSL_CERT_FILE.")
        case .notHTTP(let cause): notAWhistleServer(cause)
        case .broken(let cause):
            // A server with TLS hangs up on plain HTTP without a word.
            WhistleError(
                .unreachable, "the connection to \(address) broke: \(cause)",
                remedy: address.isEncrypted ? remedy : remedy + " A server with TLS needs https in its address.")
        case .silent: WhistleError(.unreachable, "\(address) does not answer", remedy: remedy)
        }
    }

    func notAWhistleServer(_ sign: String) -> WhistleError {
        WhistleError(
            .badServer, "\(address) is not a whistle server: \(sign)",
            remedy: "Check the address, and whether it begins with http or https.")
    }

    private func explain(_ rejection: Rejection, ifCutOff remedy: String) -> WhistleError {
        let status: Int = rejection.head.status
        let stated: WhistleError? = (try? Failure.decoded(fromJSON: rejection.body))?.cause
        if rejection.isBusy {
            return WhistleError(.storeBusy, "\(address) stayed busy: \(stated?.message ?? "status \(status)")")
        }
        if let stated { return stated.code == .unauthorized ? uninvited : stated }
        if rejection.isBadGateway {
            return WhistleError(
                .unreachable, "cannot reach the server behind \(address): status \(status)", remedy: remedy)
        }
        if let target = rejection.head.headers["location"] {
            return WhistleError(
                .badServer, "\(address) redirects to \(target.quoted), and a token follows no redirect",
                remedy: "If the server has moved, use its new address.")
        }
        guard status != 413 else {
            return WhistleError(.tooLarge, "a proxy before \(address) refuses a file this large")
        }
        return notAWhistleServer("it answers with status \(status)")
    }

    private var uninvited: WhistleError {
        let cause: String =
            token == nil
            ? "you are not logged in to \(address)"
            : "\(address) refuses the token: it was revoked, works only once, or is not for this server"
        return WhistleError(.unauthorized, cause, remedy: .logIn)
    }
}
