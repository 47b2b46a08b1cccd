import WhistleCore
import WhistleModel
import WhistleSystem

extension RemoteMember {
    /// The server sends a comment on an idle stream every ten seconds.
    private static let streamSilence: Duration = .seconds(35)
    private static let reconnectPauses: ClosedRange<Duration> = .milliseconds(250) ... .seconds(5)
    /// What a server or a proxy that is starting, or a strange network, may answer for a while.
    private static let passingFailures: [WhistleError.Code] = [.unreachable, .storeBusy, .badServer, .system]
    /// Ctrl-C waits for a claim and for giving it back, and must not wait long.
    private static let claimTime: Duration = .seconds(6)

    package func notices(includingRead: Bool) throws -> [Notice] {
        (try link.call(APIRequest("GET /api/notifications", ["all": includingRead])) as NoticeList).notifications
    }

    package func claim(_ notices: [Notice]) throws -> [Notice] {
        let request: APIRequest = try APIRequest(
            "POST /api/notifications/claim", body: Selection(ids: notices.map(\.id))
        ).waiting(Self.claimTime)
        do {
            return (try link.call(request) as NoticeList).notifications
        } catch let error as WhistleError where error.code == .unreachable {
            // They may be marked read by now, and it is better to show one twice than never.
            let _: NoticeList? = try? link.call(request)
            return notices
        }
    }

    package func giveBack(_ ids: [Notice.ID]) throws {
        let request: APIRequest = try APIRequest("POST /api/notifications/unread", body: Selection(ids: ids))
        try link.exchange(request.waiting(Self.claimTime)) { _ in }
    }

    package func awaitNotices(look: () throws -> Void, idle: () throws -> Void) throws -> Never {
        let events: APIRequest = APIRequest("GET /api/events").waiting(Self.streamSilence)
        var pause: Duration = Self.reconnectPauses.lowerBound
        try link.session()
        while true {
            do {
                // The stream starts with what is unread, and its events only say when to look, so none can be missed.
                try link.exchange(events) { _ in
                    try idle()
                } receive: { bytes in
                    pause = Self.reconnectPauses.lowerBound
                    let isOnlyComment: Bool = bytes.allSatisfy { ":\n".utf8.contains($0) }
                    if !isOnlyComment { try look() }
                }
            } catch {
                let cause: any Error = link.explain(error, of: events)
                guard let code = (cause as? WhistleError)?.code, Self.passingFailures.contains(code) else {
                    throw cause
                }
            }
            try idle()
            Threads.sleep(for: pause)
            pause = min(pause * 2, Self.reconnectPauses.upperBound)
        }
    }
}
