import WhistleKit

/// One address and method that the server answers.
struct Route: Sendable {
    typealias Handler = @Sendable (Call) throws -> Response
    /// What the visitor does, whose result is the answer's JSON.
    private typealias Action<Answer> = @Sendable (FileMember, Call) throws -> Answer

    enum Audience {
        /// It gives nothing of the store away, but to a token in its path.
        case anyone
        /// The invited, and under `--public` anyone.
        case readers
        case invited
        case hosts
    }

    /// The method and the path, in which a word after a colon stands for anything.
    let name: String
    let audience: Audience
    /// Whether a guest may use it too, on the whistle that their link opens.
    let admitsGuests: Bool
    let takesUpload: Bool
    /// Whether it changes nothing, whatever its method.
    let onlyReads: Bool
    let respond: Handler
    private let method: String
    /// Nil stands for the argument.
    private let path: [Substring?]

    init(
        _ name: String, for audience: Audience, orGuests admitsGuests: Bool = false, takesUpload: Bool = false,
        onlyReads: Bool = false, _ respond: @escaping Handler
    ) {
        self.name = name
        self.audience = audience
        self.admitsGuests = admitsGuests
        self.takesUpload = takesUpload
        self.respond = respond
        method = String(name.prefix { $0 != " " })
        self.onlyReads = onlyReads || method == "GET"
        path = name.split(separator: "/").dropFirst().map { $0.hasPrefix(":") ? nil : $0 }
    }

    /// The request's route, and what stood in its path for the argument. HEAD goes where GET does.
    static func matching(_ request: Request) throws(Refusal) -> (route: Route, argument: String) {
        let routes: [Route] = all.filter { route in
            route.path.count == request.path.count && zip(route.path, request.path).allSatisfy { $0 == nil || $0 == $1 }
        }
        guard !routes.isEmpty else { throw .noSuchAddress }
        guard let route = routes.first(where: { $0.method == (request.isSafe ? "GET" : request.method) }) else {
            let methods: [String] = routes.flatMap { $0.method == "GET" ? ["GET", "HEAD"] : [$0.method] }
            throw Refusal(
                .methodNotAllowed, "method_not_allowed", "this address takes \(methods.listed(with: "or"))",
                headers: ["Allow": methods.joined(separator: ", ")])
        }
        return (route, route.path.firstIndex(of: nil).map { String(request.path[$0]) } ?? "")
    }

    private static func read<Answer: Encodable & Sendable>(_ act: @escaping Action<Answer>) -> Handler {
        { call in try Response(json: call.read { try act($0, call) }) }
    }

    private static func write<Answer: Encodable & Sendable>(_ act: @escaping Action<Answer>) -> Handler {
        { call in try Response(json: call.write { try act($0, call) }) }
    }

    private static func writeAtLength<Answer: Encodable & Sendable>(_ act: @escaping Action<Answer>) -> Handler {
        { call in try Response(json: call.writeAtLength { try act($0, call) }) }
    }

    private static func decode<Answer: Encodable & Sendable>(_ act: @escaping Action<Answer>) -> Handler {
        { call in try Response(json: call.decode { try act($0, call) }) }
    }

    static let all: [Route] = table + push

    private static let table: [Route] = [
        Route("GET /", for: .anyone, { try PageFile(named: "index.html").response(to: $0.request) }),
        Route("GET /worker.js", for: .anyone, { try PageFile(named: "worker.js").response(to: $0.request) }),
        Route("GET /page/:file", for: .anyone, { try PageFile(named: $0.argument).response(to: $0.request) }),
        Route("GET \(Invitation.pathPrefix):token", for: .anyone, { try $0.join() }),
        Route("POST \(Invitation.pathPrefix):token", for: .anyone, { try $0.trade() }),
        Route("GET \(GuestLink.pathPrefix):token", for: .anyone, { try $0.showGuestPage() }),
        Route("GET \(GuestLink.pathPrefix):token/audio", for: .anyone, { try $0.playToGuest() }),
        Route("GET /api/session", for: .readers, { try $0.showSession() }),
        Route("DELETE /api/session", for: .anyone, { try $0.signOut() }),

        Route("POST /api/devices", for: .invited, { try $0.invite(nil) }),
        Route("GET /api/whistles", for: .readers, { try $0.listWhistles() }),
        Route("POST /api/whistles", for: .invited, takesUpload: true, { try $0.addWhistle() }),
        Route("GET /api/whistles/:id", for: .readers, orGuests: true, read { try $0.detail(of: $1.id()) }),
        Route("PATCH /api/whistles/:id", for: .invited, write { try $0.edit([$1.id()], $1.body()).whistles.first }),
        Route("DELETE /api/whistles/:id", for: .invited, writeAtLength { try $0.delete([$1.id()]) }),
        Route("POST /api/whistles/:id/clips", for: .invited, { try $0.clipWhistle() }),
        Route("POST /api/edits", for: .invited, { try $0.editWhistles() }),
        Route("POST /api/deletions", for: .invited, writeAtLength { try $0.delete($1.selection()) }),
        Route("POST /api/deletable", for: .invited, read { try $0.deletable($1.selection()) }),
        Route("GET /api/recordings/:sha256", for: .invited, { try $0.findRecording() }),
        Route("GET /api/whistles/:id/export", for: .invited, { try $0.exportWhistle() }),
        Route("GET /api/whistles/:id/audio", for: .readers, orGuests: true, { try $0.playWhistle() }),
        Route("POST /api/whistles/:id/links", for: .invited, { try $0.share() }),
        Route("DELETE /api/whistles/:id/links", for: .invited, write { try $0.unshare($1.id()) }),

        Route("GET /api/whistles/:id/suggestions", for: .readers, orGuests: true, { try $0.listSuggestions() }),
        Route("POST /api/whistles/:id/suggestions", for: .invited, orGuests: true, { try $0.suggest(isRemark: false) }),
        Route("POST /api/whistles/:id/remarks", for: .invited, orGuests: true, { try $0.suggest(isRemark: true) }),
        Route("POST /api/whistles/:id/rejections", for: .invited, write { try $0.reject($1.body(), on: $1.id()) }),
        Route("GET /api/suggestions/:id/deletable", for: .invited, read { try $0.deletable(suggestion: $1.id()) }),
        Route("DELETE /api/suggestions/:id", for: .invited, write { try $0.delete(suggestion: $1.id()) }),
        Route("PUT /api/whistles/:id/solution", for: .invited, writeAtLength { try $0.solve($1.id(), $1.body()) }),
        Route("DELETE /api/whistles/:id/solution", for: .invited, write { try $0.reopen($1.id()) }),

        Route("GET /api/whistles/:id/identify", for: .invited, { try $0.identifyWhistle(suggesting: false) }),
        Route("POST /api/whistles/:id/identify", for: .invited, { try $0.identifyWhistle(suggesting: true) }),
        Route("GET /api/whistles/:id/timeline", for: .invited, { try $0.showTimeline() }),
        Route(
            "POST /api/timeline", for: .invited, takesUpload: true, onlyReads: true, { try $0.showTimelineOfUpload() }),
        Route("GET /api/whistles/:id/hints", for: .invited, { try $0.showHints() }),
        Route("GET /api/whistles/:id/melody", for: .invited, decode { try $0.curve(of: $1.id()) }),
        Route("POST /api/identify", for: .invited, takesUpload: true, onlyReads: true, { try $0.identifyUpload() }),
        Route("GET /api/identify", for: .invited, { try $0.identify { try $0.identify(byWords: $1) } }),
        Route("POST /api/similar", for: .invited, takesUpload: true, onlyReads: true, { try $0.listSimilarToUpload() }),
        Route("GET /api/whistles/:id/similar", for: .invited, decode { try $0.similar(to: $1.id()) { _ in } }),
        Route("GET /api/similar", for: .invited, decode { me, _ in try me.similarGroups { _ in } }),
        Route("GET /api/library", for: .invited, { try $0.checkLibrary() }),
        Route("GET /api/tunes", for: .invited, { try $0.listTunes() }),
        Route("GET /api/tunes/:id", for: .invited, read { try $0.detail(ofTune: $1.id()) }),
        Route("GET /api/tunes/:id/audio", for: .invited, { try $0.playTune() }),
        Route("GET /api/songs/:id/audio", for: .invited, { try $0.playSong() }),

        Route("GET /api/genres", for: .readers, read { me, _ in try me.genres() }),
        Route("POST /api/genres", for: .invited, { try $0.addGenre() }),
        Route("PATCH /api/genres/:genre", for: .hosts, { try $0.renameGenre() }),
        Route("DELETE /api/genres/:genre", for: .hosts, { try $0.removeGenre() }),
        Route("POST /api/tunes", for: .hosts, takesUpload: true, { try $0.addTunes() }),
        Route("POST /api/tunes/starter", for: .hosts, { try $0.readTunebook { try $0.addStarterTunes() } }),
        Route("GET /api/invitations", for: .hosts, { try $0.listInvitees() }),
        Route("POST /api/invitations", for: .hosts, { try $0.invite(PersonName(($0.body() as NamedPerson).name)) }),
        Route("POST /api/revocations", for: .hosts, { try $0.revoke() }),
        Route("GET /api/people", for: .invited, read { me, _ in try me.people() }),
        Route("GET /api/stats", for: .readers, read { me, _ in try me.statistics() }),
        Route("GET /api/subscriptions", for: .invited, read { me, _ in try me.subscriptions() }),
        Route("PATCH /api/subscriptions", for: .invited, write { try $0.follow($1.body()) }),
        Route("PUT /api/subscriptions/:genre", for: .invited, { try $0.follow(true) }),
        Route("DELETE /api/subscriptions/:genre", for: .invited, { try $0.follow(false) }),
        Route("GET /api/notifications", for: .invited, { try $0.listNotices() }),
        Route("POST /api/notifications/read", for: .invited, { try $0.claimAllNotices() }),
        Route("POST /api/notifications/claim", for: .invited, { try $0.claimNotices() }),
        Route("POST /api/notifications/unread", for: .invited, { try $0.giveBackNotices() }),
        Route("GET /api/events", for: .invited, { try $0.streamNotices() }),
    ]
}

extension Refusal {
    static let noSuchAddress: Refusal = Refusal(
        .notFound, WhistleError.Code.notFound.rawValue, "there is nothing at this address")
}
