import WhistleKit
import WhistleSystem

/// A request that has been let in, with its whole body. Its extensions are the routes' handlers.
struct Call {
    let site: Site
    let request: Request
    let visitor: Visitor
    /// The part of the path that varies.
    let argument: String
    let payload: Payload

    var requester: Requester { visitor.requester(of: request) }

    /// The query, and the fields of a form.
    var parameters: QueryItems { request.query + payload.fields }

    func id<Record>() throws(Refusal) -> Identifier<Record> {
        guard let id = Identifier<Record>(digits: argument) else { throw .noSuchAddress }
        return id
    }

    var idempotencyKey: IdempotencyKey? {
        get throws { try request.headers[IdempotencyKey.header.lowercased()].map { try IdempotencyKey($0) } }
    }

    func body<Body: RequestBody>() throws -> Body {
        guard !payload.text.isEmpty else { throw WhistleError.usage("the body must be a JSON object") }
        return try Strict<Body>.decoded(fromJSON: payload.text).body
    }

    func selection<Record>() throws -> [Identifier<Record>] { try (body() as Selection<Record>).ids }

    /// How many records a page may hold.
    func pageLimit() throws -> Int {
        min(try request.query.count("limit") ?? WhistleQuery.pageSize, site.limits.pageSize)
    }

    func upload() throws -> AudioInput {
        guard let file = payload.file, try file.status().size > 0 else {
            throw WhistleError.usage("there is no recording: send it as the body, or as the part \"audio\" of a form")
        }
        let source: String? = (parameters["source"] ?? payload.fileName).map { FilePath($0).name.description.trimmed }
        return try AudioInput(
            file: file, name: AudioInput.uploadName, source: source?.isEmpty == false ? source : nil,
            date: parameters["recorded"].map { try TypedDate($0).first })
    }

    func read<Result>(_ body: (FileMember) throws -> Result) throws -> Result {
        try site.store.read(for: requester) { try body($0.member(visitor.person)) }
    }

    func write<Result>(_ body: (FileMember) throws -> Result) throws -> Result {
        try site.store.writeFile { try body($0.member(visitor.person)) }
    }

    func writeAtLength<Result>(_ body: (FileMember) throws -> Result) throws -> Result {
        try site.store.writeAtLength { try body($0.member(visitor.person)) }
    }

    func decode<Result>(_ body: (FileMember) throws -> Result) throws -> Result {
        try site.decodes.run(for: { [requester] in requester }, { try body(site.store.apart.member(visitor.person)) })
    }

    func deadLinkPage() throws -> Response {
        try PageFile(named: "dead-link.html").response(.unauthorized).with(Refusal.uninvited.headers)
    }

    /// Moves the token from the link into a cookie, and the browser on to an address that is safe to show and share.
    func join() throws -> Response {
        if let link = try site.store.readFile({ try $0.roster.joinLink(withToken: argument) }) {
            // A chat app fetches a link to show it, so it takes a tap to use one that works once.
            let words: String =
                link.isNew
                ? "This link works once. Join in the browser that you mean to use; you can add other devices from there."
                : "Go on only if you made this link yourself: the device that made it sees your private whistles."
            return try PageFile(named: "join.html").response(filling: [
                "title": link.isNew ? "Join as \(link.name)" : "Add a device of \(link.name)", "words": words,
            ]).with(["Referrer-Policy": "strict-origin"])
        }
        let member = try Visitor(token: argument, in: site.store)
        if member.isInvited { try endPushes(unlessFor: member.person) }
        // The address is relative, since a proxy may serve all this under a path of its own.
        let response: Response =
            member.isInvited
            ? Response(.seeOther, type: "text/plain", body: .bytes([])).with(["Location": "../"]).with(
                member.cookie(for: request))
            : try deadLinkPage()
        return response.with(["Referrer-Policy": "no-referrer"])
    }

    /// Trades a link that works once for a secret, which a browser keeps in its cookie.
    func trade() throws -> Response {
        let isOpen: Bool = try site.store.readFile { try $0.roster.joinLink(withToken: argument) } != nil
        guard isOpen, let joined = try site.store.writeFile({ try $0.roster.join(withToken: argument) }) else {
            throw Refusal.uninvited
        }
        try endPushes()
        return try Response(.created, json: joined).with(request.settingCookie(Visitor.cookieName, to: joined.token))
    }

    func showSession() throws -> Response {
        let session = Session(
            name: visitor.isInvited ? visitor.person.description : nil, isHost: visitor.person.access == .host,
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
