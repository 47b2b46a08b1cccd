import WhistleKit

extension Call {
    func showPage() throws -> Response { try PageFile(named: "index.html").response(to: request) }

    func showPageFile() throws -> Response { try PageFile(named: argument).response(to: request) }

    func deadLinkPage() throws -> Response {
        try PageFile(named: "dead-link.html").response(.unauthorized).with(Refusal.uninvited.headers)
    }

    /// Moves the token from the link into a cookie, and the browser on to an address that is safe to show and share.
    func join() throws -> Response {
        let member: Visitor = try Visitor(token: argument, in: site.store)
        if member.isInvited { try endPushes(unlessFor: member.person) }
        // The address is relative, since a proxy may serve all this under a path of its own.
        let response: Response =
            member.isInvited
            ? Response(.seeOther, type: "text/plain", body: .bytes([])).with(["Location": "../"]).with(
                member.cookie(for: request))
            : try deadLinkPage()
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
