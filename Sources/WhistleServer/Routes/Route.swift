import WhistleKit

/// One address and method that the server answers.
struct Route: Sendable {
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
    let respond: @Sendable (Call) throws -> Response
    private let method: String
    /// Nil stands for the argument.
    private let path: [Substring?]

    init(
        _ name: String, for audience: Audience, orGuests admitsGuests: Bool = false, takesUpload: Bool = false,
        onlyReads: Bool = false, _ respond: @escaping @Sendable (Call) throws -> Response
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
}

extension Refusal {
    static let noSuchAddress: Refusal = Refusal(
        .notFound, WhistleError.Code.notFound.rawValue, "there is nothing at this address")
}
