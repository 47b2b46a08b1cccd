import WhistleKit

extension Call {
    func listGenres() throws -> Response { Response(json: JSON.object(["genres": try read { try $0.genres() }])) }

    func addGenre() throws -> Response {
        let typed: GenreName = try GenreName(object(with: ["name"]).required("name"))
        let (name, isNew): (String, Bool) = try write { try $0.addGenre(typed) }
        return Response(isNew ? .created : .ok, json: JSON.object(["name": name, "added": isNew]))
    }

    func showStatistics() throws -> Response { Response(json: try read { try $0.statistics() }) }

    func listSubscriptions() throws -> Response {
        Response(json: JSON.object(["genres": try read { try $0.subscriptions() }]))
    }

    func follow(_ isFollowed: Bool) throws -> Response {
        let genre: GenreName = try GenreName(argument)
        return Response(json: JSON.object(["genres": try write { try $0.follow([genre], isFollowed) }]))
    }

    func listNotices() throws -> Response {
        let includesRead: Bool = try request.query.flag("all") ?? false
        return Response(json: JSON.object(["notifications": try read { try $0.notices(includingRead: includesRead) }]))
    }

    func claimNotices() throws -> Response {
        Response(json: JSON.object(["notifications": try write { try $0.claimNotices() }]))
    }

    func streamNotices() throws -> Response {
        let last: Identifier<Notice>? = request.headers["last-event-id"].flatMap { Identifier(digits: $0) }
        let stream: NoticeStream = try NoticeStream(for: visitor, after: last, on: site)
        // Without the first header, nginx would hold events back until it had a buffer full.
        return Response(type: "text/event-stream", body: .stream(size: nil) { stream.next().map { Array($0.utf8) } })
            .with(["X-Accel-Buffering": "no", "Connection": "close"])
    }
}
