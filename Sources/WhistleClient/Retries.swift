import WhistleModel
import WhistleSystem

/// An answer that is not a success.
struct Rejection: Error {
    let head: HTTPHead
    let body: [UInt8]

    /// Whether the server has done nothing, and asks to be tried again.
    var isBusy: Bool { head.status == 429 || head.status == 503 }

    /// Whether a proxy says that it lost the server, which may have had the request.
    var isBadGateway: Bool { head.status == 502 || head.status == 504 }
}

/// Decides whether a request that failed is made again, and after how long.
struct Retries {
    /// How long a busy server is tried.
    static let usualPatience: Duration = .seconds(30)
    static let once: Retries = Retries(patience: .zero, pauses: [])

    /// Nobody waits at a terminal for a longer `Retry-After`.
    private static let longestWait: Duration = .seconds(120)
    private static let shortestWait: Duration = .milliseconds(200)

    /// What is left of it. Only the waits count, since one upload can take longer than all of them.
    var patience: Duration
    /// The pauses after broken connections, which together outlast the restart of a server.
    var pauses: ArraySlice<Duration> = [.milliseconds(100), .milliseconds(500), .seconds(1), .seconds(2), .seconds(4)]
    /// Whether an earlier try may have reached the server.
    var wasCutOff: Bool = false

    /// Ctrl-C ends an exchange, also while a take is at stake and signals are only noted.
    static func stopIfInterrupted() throws {
        if Interrupts.isPending { throw WhistleError(.unreachable, "the sending was interrupted") }
    }

    mutating func pause(after error: any Error, isRepeatable: Bool) -> Duration? {
        switch (error as? HTTPError, error as? Rejection) {
        case (_, let rejection?) where rejection.isBusy:
            let asked: Duration = rejection.head.retryAfter ?? .seconds(1)
            guard patience > .zero, asked <= Self.longestWait else { return nil }
            let wait: Duration = max(asked, Self.shortestWait)
            patience -= wait
            return wait
        case (_, let rejection?) where !rejection.isBadGateway: return nil
        case (.broken, _), (_, .some):
            wasCutOff = true
            return isRepeatable ? pauses.popFirst() : nil
        case (.unreachable, _): return wasCutOff ? pauses.popFirst() : nil
        default: return nil
        }
    }
}
