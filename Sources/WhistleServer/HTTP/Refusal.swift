import WhistleKit

/// A failure as a client hears of it. It never names a file of the server.
struct Refusal: Error {
    let status: Status
    let cause: WhistleError
    var headers: [String: String] = [:]

    /// A limit that others have used up for the moment.
    static func busy(_ cause: String, code: String = "busy") -> Refusal {
        Refusal(.serviceUnavailable, code, "\(cause); try again in a moment", headers: ["Retry-After": "2"])
    }

    /// A limit that this client has used up.
    static func tooMany(_ cause: String, wait: Duration = .zero) -> Refusal {
        Refusal(
            .tooManyRequests, "too_many_requests", cause, headers: ["Retry-After": "\(wait.components.seconds + 1)"])
    }

    static let storeBusy: Refusal = .busy("the store is busy", code: WhistleError.Code.storeBusy.rawValue)

    static let uninvited: Refusal = Refusal(
        .unauthorized, WhistleError.Code.unauthorized.rawValue, "this needs an invitation that has not been revoked",
        headers: ["WWW-Authenticate": "Bearer"])

    static let notAHost: Refusal = Refusal(
        .forbidden, WhistleError.Code.forbidden.rawValue, "only a host may do this, or whoever has the store's file")

    static let beyondGuestLink: Refusal = Refusal(
        .forbidden, WhistleError.Code.forbidden.rawValue, "a guest's link opens one whistle, to listen and to guess")

    /// Whether the cause is one that only the server's owner can mend.
    var isFault: Bool { status == .internalServerError || status == .insufficientStorage }

    var response: Response {
        Response(status, type: Response.jsonType, body: .bytes((try? Failure(cause).jsonLine()) ?? [])).with(headers)
    }
}

extension Refusal {
    /// The failures whose messages speak only of what the client sent.
    private static let statuses: [WhistleError.Code: Status] = [
        .usage: .badRequest, .unknownGenre: .badRequest, .forbidden: .forbidden, .notFound: .notFound,
        .conflict: .conflict, .tooLarge: .contentTooLarge, .missingTool: .unsupportedMediaType,
        .badFile: .unprocessableContent, .noMelody: .unprocessableContent, .emptyLibrary: .unprocessableContent,
    ]

    init(_ status: Status, _ code: String, _ message: String, headers: [String: String] = [:]) {
        self.init(status: status, cause: WhistleError(WhistleError.Code(rawValue: code), message), headers: headers)
    }

    init(_ error: any Error) {
        if let refusal = error as? Refusal {
            self = refusal
            return
        }
        let cause = WhistleError(error)
        let code: String = cause.code.rawValue
        self =
            switch (cause.code, Self.statuses[cause.code]) {
            case (_, let status?): Refusal(status: status, cause: cause)
            case (.storeBusy, _): .storeBusy
            case (.diskFull, _): Refusal(.insufficientStorage, code, "the server's disk is full")
            case (.readOnly, _): Refusal(.internalServerError, code, "the server may not write to its store")
            default: Refusal(.internalServerError, code, "the server failed; its log has the cause")
            }
    }
}
