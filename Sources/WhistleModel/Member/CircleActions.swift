import WhistleCore

/// The genres and the people of a store.
package protocol CircleActions {
    func genres() throws -> GenreList

    /// The names alone, which unlike `genres()` counts nothing.
    func genreNames() throws -> [String]

    func addGenre(_ name: GenreName) throws -> AddedGenre

    func subscriptions() throws -> Subscriptions

    /// Follows or leaves the genres, and returns those that are followed now.
    func follow(_ change: SubscriptionChange) throws -> Subscriptions

    func people() throws -> PersonList

    func statistics() throws -> Statistics
}

extension WhistleError {
    package static func unknownGenre(_ name: GenreName, among genres: [String]) -> WhistleError {
        WhistleError(.unknownGenre, "there is no genre \(name.description.quoted)", remedy: .listGenres)
            .suggesting(name.description.nearest(among: genres))
    }
}
