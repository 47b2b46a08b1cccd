import WhistleModel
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

    /// Bytes that never change under their `name`: all of them, or the one range that `request` asks for.
    static func ranged(size: Int, type: String, name: String, for request: Request, body: (Range<Int>) throws -> Body)
        throws -> Response
    {
        let tag: String = "\"\(name)-\(size)\""
        var response = Response(type: type, body: .bytes([]))
            .with(["Accept-Ranges": "bytes"]).tagged(tag, for: request)
        guard response.status == .ok, request.headers["if-range"] ?? tag == tag,
            let range = request.headers["range"].flatMap({ Range(header: $0, size: size) })
        else {
            response.body = try body(0..<size)
            return response
        }
        guard !range.isEmpty else {
            throw Refusal(
                .rangeNotSatisfiable, "bad_range", "that range is past the end: there are \(size.counting("byte"))",
                headers: ["Content-Range": "bytes */\(size)"])
        }
        response.status = .partialContent
        response.body = try body(range)
        return response.with(["Content-Range": "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)"])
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

extension Range<Int> {
    /// Reads `bytes=0-99`, `bytes=100-` or `bytes=-100`. It is empty past the end, and nil for any other form, which
    /// RFC 9110 lets a server ignore.
    fileprivate init?(header: String, size: Int) {
        guard header.hasPrefix("bytes=") else { return nil }
        let ends: [String] = header.dropFirst(6).split(separator: "-", omittingEmptySubsequences: false).map(
            String.init)
        guard ends.count == 2, ends.allSatisfy({ $0.isEmpty || $0.isDigits }) else { return nil }
        let numbers: [Int?] = ends.map { $0.isEmpty ? nil : Swift.min(Int($0) ?? size, size) }
        switch (numbers[0], numbers[1]) {
        case (nil, let count?): self = size - count..<size
        case (let first?, nil): self = first..<size
        case (let first?, let last?) where first <= last: self = first..<Swift.min(last + 1, size)
        default: return nil
        }
    }
}
