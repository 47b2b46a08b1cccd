import WhistleCore
import WhistleModel
import WhistleSystem

/// A member whose store is a server. Each method is a route of docs/api.md; the rules are the server's to apply.
package struct RemoteMember: Member {
    let link: ServerLink

    /// No request is made until it is needed. Without a token, one is a stranger. With a `name`, every request is
    /// refused unless the token is that person's.
    package init(of address: ServerAddress, token: String?, claiming name: PersonName?, environment: Environment) {
        link = ServerLink(to: address, token: token, claiming: name, environment: environment)
    }

    package var person: PersonName {
        get throws { try link.session().name.map(PersonName.init(stored:)) ?? .nobody }
    }

    package func genres() throws -> GenreList { try link.call(APIRequest("GET /api/genres")) }

    package func genreNames() throws -> [String] { (try link.call(APIRequest("GET /api/session")) as Session).genres }

    package func addGenre(_ name: GenreName) throws -> AddedGenre {
        try link.call(APIRequest("POST /api/genres", body: NewGenre(name: name)).repeatable)
    }

    package func subscriptions() throws -> Subscriptions { try link.call(APIRequest("GET /api/subscriptions")) }

    package func follow(_ change: SubscriptionChange) throws -> Subscriptions {
        try link.call(APIRequest("PATCH /api/subscriptions", body: change).repeatable)
    }

    package func people() throws -> PersonList { try link.call(APIRequest("GET /api/people")) }

    package func statistics() throws -> Statistics { try link.call(APIRequest("GET /api/stats")) }

    package func suggest(_ text: SongTitle, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try link.call(APIRequest("POST /api/whistles/\(id)/suggestions", body: Guess(text: text)).keyed(key))
    }

    package func deletable(suggestion id: Suggestion.ID) throws -> Suggestion {
        try link.call(APIRequest("GET /api/suggestions/\(id)/deletable"))
    }

    package func delete(suggestion id: Suggestion.ID) throws -> Deleted<Suggestion> {
        try link.call(APIRequest("DELETE /api/suggestions/\(id)"))
    }

    package func solve(_ id: Whistle.ID, _ resolution: Resolution) throws -> Whistle {
        try link.call(APIRequest("PUT /api/whistles/\(id)/solution", body: resolution).waiting(APIRequest.decodingTime))
    }

    package func reopen(_ id: Whistle.ID) throws -> Whistle {
        try link.call(APIRequest("DELETE /api/whistles/\(id)/solution"))
    }

    package func share(_ id: Whistle.ID) throws -> GuestLink {
        try link.call(APIRequest("POST /api/whistles/\(id)/links").repeatable)
    }

    package func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID> {
        try link.call(APIRequest("DELETE /api/whistles/\(id)/links").repeatable)
    }
}
