import WhistleKit

extension Call {
    func showPage() throws -> Response { try PageFile(named: "index.html").response(to: request) }

    func showPageFile() throws -> Response { try PageFile(named: argument).response(to: request) }

    /// Moves the token from the link into a cookie, and the browser on to an address that is safe to show and share.
    func join() throws -> Response {
        let guest: Visitor = try Visitor(token: argument, in: site.store)
        if guest.isInvited { try endPushes(unlessFor: guest.person) }
        // The address is relative, since a proxy may serve all this under a path of its own.
        let response: Response =
            guest.isInvited
            ? Response(.seeOther, type: "text/plain", body: .bytes([])).with(["Location": "../"]).with(
                guest.cookie(for: request))
            : try PageFile(named: "dead-link.html").response(.unauthorized).with(Refusal.uninvited.headers)
        return response.with(["Referrer-Policy": "no-referrer"])
    }

    func showSession() throws -> Response {
        let session: Session = Session(
            name: visitor.isInvited ? visitor.person.description : nil, isHost: try site.store.isHost(visitor.person),
            isPublic: site.isPublic,
            genres: try read { try $0.genreNames() }, uploadBytes: site.limits.uploadBytes)
        let isBrowser: Bool = visitor.isInvited && request.cookies.pairs.contains { $0.value == visitor.token }
        return try Response(json: session).with(isBrowser ? visitor.cookie(for: request) : [:])
    }

    /// Makes this browser forget its token, and ends the pushes to it. The link still works.
    func signOut() throws -> Response {
        try endPushes()
        return try Response(json: ["name": nil] as JSONObject).with(Visitor.stranger.cookie(for: request))
    }
}
