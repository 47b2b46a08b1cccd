import WhistleKit

/// The page and the API. It decides who gets in and how often; what they may then do is `FileMember`'s to say.
final class Site: Responder {
    let isPublic: Bool
    let limits: ServerLimits
    let store: SharedStore
    let sounds: AudioCache
    let decodes: Scheduler
    let streams: Quota
    let pages: PageEncoder = PageEncoder()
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
        streams = Quota(limits.streamsPerPerson, of: "event streams")
        uploads = Quota(limits.uploadsPerPerson, of: "uploads")
        requestRate = RateLimiter(limits.requests, of: "requests")
        writeRate = RateLimiter(limits.writes, of: "writes")
        guestRate = RateLimiter(limits.guesses, of: "guesses from one address")
        sharedWhistleRate = RateLimiter(limits.guessesPerWhistle, of: "guesses by guests of this whistle")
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
                guard try store.isHost(visitor.person) else { throw Refusal.notAHost }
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
