import WhistleKit

/// The page and the API. It decides who gets in and how often; what they may then do is `FileMember`'s to say.
///
/// Many threads call it at once, and it may block.
final class Site: Sendable {
    let isPublic: Bool
    let limits: ServerLimits
    let store: SharedStore
    let sounds: AudioCache
    let decodes: Scheduler
    let streams: Quota
    /// One at a time, since two would take each other's pauses, and leave no gap for anyone else's write.
    let tunebooks: Gate
    let pulse: Pulse = Pulse()
    #if Server
        let pusher: Pusher
    #endif
    private let uploads: Quota
    private let requestRate: RateLimiter
    private let writeRate: RateLimiter
    private let guestRate: RateLimiter
    private let sharedWhistleRate: RateLimiter
    private let warn: @Sendable (String) -> Void

    init(_ file: StoreFile, options: ServerOptions, limits: ServerLimits, warn: @escaping @Sendable (String) -> Void) {
        isPublic = options.isPublic
        self.limits = limits
        self.warn = warn
        store = SharedStore(file, limits: limits)
        decodes = Scheduler(limits: limits)
        sounds = AudioCache(limits: limits, scheduler: decodes)
        tunebooks = Gate(width: 1, wait: limits.tunebookWait, refusal: .busy("the server is reading another tunebook"))
        streams = Quota(limit: limits.streamsPerPerson, noun: "event streams")
        uploads = Quota(limit: limits.uploadsPerPerson, noun: "uploads")
        requestRate = RateLimiter(rate: limits.requests, noun: "requests")
        writeRate = RateLimiter(rate: limits.writes, noun: "writes")
        guestRate = RateLimiter(rate: limits.guesses, noun: "guesses from one address")
        sharedWhistleRate = RateLimiter(rate: limits.guessesPerWhistle, noun: "guesses by guests of this whistle")
        #if Server
            pusher = Pusher(sender: PushSender(addedHosts: options.pushHosts, store: store), warn: warn)
        #endif
    }

    func admit(_ request: Request) throws -> Admission {
        let (route, argument): (Route, String) = try Route.matching(request)
        guard request.isSafe || !request.isFromAnotherSite else {
            throw Refusal(.forbidden, "cross_site", "a page of another site may not write here")
        }
        let visitor: Visitor = try welcome(request, to: route, argument)
        try charge(visitor, for: request)
        let slot: Quota.Slot? = route.takesUpload ? try uploads.take(for: visitor.person) : nil
        let intake: Intake = route.takesUpload ? .upload(limit: limits.uploadBytes) : .text(limit: limits.jsonBytes)
        return Admission(intake: intake, changesNothing: route.onlyReads) { [self] payload in
            defer { withExtendedLifetime(slot) {} }
            // A body can take any time to arrive, and its sender may have been shut out meanwhile.
            let current: Visitor = request.hasBody ? try welcome(request, to: route, argument) : visitor
            return try route.respond(
                Call(site: self, request: request, visitor: current, argument: argument, payload: payload))
        }
    }

    /// What to answer when `admit` or its admission has thrown.
    func response(to error: any Error) -> Response {
        let refusal = Refusal(error)
        if refusal.isFault { warn(WhistleError(error).description) }
        return refusal.response
    }

    /// The visitor, if the route is open to them.
    private func welcome(_ request: Request, to route: Route, _ argument: String) throws -> Visitor {
        guard route.audience != .anyone else { return .stranger }
        do {
            let visitor = try Visitor(of: request, in: store)
            if let whistle = visitor.sharedWhistle {
                guard route.admitsGuests, Whistle.ID(digits: argument) == whistle else { throw Refusal.beyondGuestLink }
            } else if !visitor.isInvited {
                guard isPublic, route.audience == .readers else { throw Refusal.uninvited }
            } else if route.audience == .hosts {
                guard visitor.person.access == .host else { throw Refusal.notAHost }
            }
            return visitor
        } catch let refusal as Refusal where [.unauthorized, .forbidden].contains(refusal.status) {
            try requestRate.charge(.stranger(request.client))
            throw refusal
        }
    }

    /// A program on this machine that gets in is not slowed, unless as a guest: it has easier ways to keep the machine busy.
    private func charge(_ visitor: Visitor, for request: Request) throws(Refusal) {
        if let whistle = visitor.sharedWhistle, !request.isSafe {
            try guestRate.charge(.stranger(request.client))
            return try sharedWhistleRate.charge(.guests(of: whistle))
        }
        guard !request.client.isLoopback else { return }
        try (request.isSafe ? requestRate : writeRate).charge(visitor.requester(of: request))
    }
}

/// Who sent a request.
struct Visitor: Sendable {
    static let stranger: Visitor = Visitor()

    static let cookieName: String = "whistle"

    private(set) var person: PersonName = .nobody
    /// The invitation's token that let them in.
    private(set) var token: String?
    /// The one whistle that a guest's link opens.
    private(set) var sharedWhistle: Whistle.ID?

    var isInvited: Bool { token != nil }

    func requester(of request: Request) -> Requester {
        isInvited ? .member(key: person.key) : .stranger(request.client)
    }

    /// The header that makes a browser this visitor.
    func cookie(for request: Request) -> [String: String] { request.settingCookie(Self.cookieName, to: token) }
}

extension Visitor {
    /// A browser with a dead cookie is a stranger. A script with a dead token is refused, so that it finds out.
    init(of request: Request, in store: SharedStore) throws {
        if let header = request.headers["authorization"], header.prefix(7).lowercased() == "bearer " {
            let token = String(header.dropFirst(7)).trimmed
            self = try Visitor(token: token, in: store)
            if !isInvited { self = try Visitor(guestToken: token, in: store) }
            guard isInvited || sharedWhistle != nil else { throw Refusal.uninvited }
        } else {
            self = try request.cookies[Self.cookieName].map { try Visitor(token: $0, in: store) } ?? .stranger
        }
    }

    /// Nothing is remembered, so a revocation holds from the next request on.
    init(token: String, in store: SharedStore) throws {
        let person: PersonName? = try store.readFile { try $0.roster.invitee(withToken: token) }
        self = person.map { Visitor(person: $0, token: token) } ?? .stranger
    }

    init(guestToken token: String, in store: SharedStore) throws {
        self.init(sharedWhistle: try store.readFile { try $0.roster.sharedWhistle(withToken: token) })
    }
}
