import WhistleModel

/// Who sent a request.
struct Visitor: Sendable {
    static let stranger: Visitor = Visitor()

    private static let cookieName: String = "whistle"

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

    init(token: String, in store: SharedStore) throws {
        self = try store.invitee(withToken: token).map { Visitor(person: $0, token: token) } ?? .stranger
    }

    init(guestToken token: String, in store: SharedStore) throws {
        self.init(sharedWhistle: try store.readFile { try $0.roster.sharedWhistle(withToken: token) })
    }
}
