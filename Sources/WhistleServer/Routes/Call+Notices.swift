import WhistleKit

extension Call {
    func listNotices() throws -> Response {
        let includesRead: Bool = try request.query.flag("all") ?? false
        return try Response(json: NoticeList(notifications: read { try $0.notices(includingRead: includesRead) }))
    }

    func claimAllNotices() throws -> Response {
        try Response(json: NoticeList(notifications: write { try $0.claim($0.notices(includingRead: false)) }))
    }

    func claimNotices() throws -> Response {
        let selection: Selection<Notice> = try body()
        return try Response(json: NoticeList(notifications: write { try $0.claim(ids: selection.ids) }))
    }

    func giveBackNotices() throws -> Response {
        let selection: Selection<Notice> = try body()
        try write { try $0.giveBack(selection.ids) }
        return try Response(json: NoticeList(notifications: read { try $0.notices(includingRead: false) }))
    }

    func streamNotices() throws -> Response {
        let last: Notice.ID? = request.headers["last-event-id"].flatMap { Identifier(digits: $0) }
        let stream: NoticeStream = try NoticeStream(for: visitor, after: last, on: site)
        // Without the first header, nginx would hold events back until it had a buffer full.
        return Response(type: "text/event-stream", body: .stream(size: nil) { stream.next().map { Array($0.utf8) } })
            .with(["X-Accel-Buffering": "no", "Connection": "close"])
    }
}
