import WhistleCore
import WhistleSystem

/// What a request is answered with. No header ever holds a user's text.
struct Response {
    enum Body {
        case bytes([UInt8])
        case file(File, Range<Int>)
        /// Gives the next bytes, which are none if a short wait brought none; nil ends the response.
        case stream(size: Int?, () throws -> [UInt8]?)

        /// How much of a stream is sent at a time.
        static let blockSize: Int = 1 << 15
    }

    static let jsonType: String = "application/json"

    /// The page may use its own files and its own API, and may turn no text into markup or code.
    private static let contentPolicy: String = """
        default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self' blob:; \
        connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
        require-trusted-types-for 'script'
        """

    private static let standingHeaders: [String: String] = [
        "Cache-Control": "no-store",
        "Content-Security-Policy": contentPolicy,
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    ]

    var status: Status
    private(set) var headers: [String: String] = Response.standingHeaders
    var body: Body

    init(_ status: Status = .ok, type: String, body: Body) {
        self.status = status
        self.body = body
        headers["Content-Type"] = type
    }

    init(_ status: Status = .ok, json value: some Encodable) throws {
        self.init(status, type: Self.jsonType, body: .bytes(try value.jsonLine()))
    }

    /// This response with more headers, which replace any of the same name.
    func with(_ more: [String: String]) -> Response {
        var response: Response = self
        response.headers.merge(more) { $1 }
        return response
    }

    /// This response for a browser to keep, and to ask about before each use; 304 if it has it already.
    func tagged(_ tag: String, for request: Request) -> Response {
        var response: Response = with(["ETag": tag, "Cache-Control": "private, no-cache"])
        // A proxy that compresses puts W/ before the tag.
        if request.headers["if-none-match"]?.hasSuffix(tag) == true { response.status = .notModified }
        return response
    }
}

enum Status: UInt32 {
    case ok = 200
    case created = 201
    case accepted = 202
    case partialContent = 206
    case seeOther = 303
    case notModified = 304
    case badRequest = 400
    case unauthorized = 401
    case forbidden = 403
    case notFound = 404
    case methodNotAllowed = 405
    case conflict = 409
    case contentTooLarge = 413
    case unsupportedMediaType = 415
    case rangeNotSatisfiable = 416
    case unprocessableContent = 422
    case tooManyRequests = 429
    case internalServerError = 500
    case serviceUnavailable = 503
    case insufficientStorage = 507
}
