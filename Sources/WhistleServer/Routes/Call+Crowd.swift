import WhistleKit

extension Call {
    func listGenres() throws -> Response { try Response(json: read { try $0.genres() }) }

    func addGenre() throws -> Response {
        let new: NewGenre = try body()
        let genre: AddedGenre = try write { try $0.addGenre(new.name) }
        return try Response(genre.added ? .created : .ok, json: genre)
    }

    func listPeople() throws -> Response { try Response(json: read { try $0.people() }) }

    func showStatistics() throws -> Response { try Response(json: read { try $0.statistics() }) }

    func listSubscriptions() throws -> Response { try Response(json: read { try $0.subscriptions() }) }

    func follow(_ isFollowed: Bool) throws -> Response {
        try follow(SubscriptionChange(genres: [GenreName(argument)], isFollowed: isFollowed))
    }

    func follow(_ change: SubscriptionChange) throws -> Response { try Response(json: write { try $0.follow(change) }) }
}
