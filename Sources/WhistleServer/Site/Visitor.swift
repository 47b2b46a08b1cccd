import WhistleKit

/// Who sent a request.
struct Visitor: Sendable {
    static let stranger: Visitor = Visitor(person: .nobody, token: nil)

    private static let cookieName: String = "whistle"

    let person: PersonName
    /// The token that let them in.
    let token: String?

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
            self = try Visitor(token: String(header.dropFirst(7)).trimmed, in: store)
            guard isInvited else { throw Refusal.uninvited }
        } else {
            self = try request.cookies[Self.cookieName].map { try Visitor(token: $0, in: store) } ?? .stranger
        }
    }

    init(token: String, in store: SharedStore) throws {
        self = try store.invitee(withToken: token).map { Visitor(person: $0, token: token) } ?? .stranger
    }
}
