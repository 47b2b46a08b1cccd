import WhistleCore
import WhistleModel
import WhistleStore

extension FileMember {
    package func genres() throws -> GenreList {
        GenreList(genres: try store.read { try $0.genreSummaries(for: person) })
    }

    package func genreNames() throws -> [String] { try store.read { try $0.genreNames() } }

    package func addGenre(_ name: GenreName) throws -> AddedGenre {
        try store.write { database in
            if let known = try database.genre(name) { return AddedGenre(name: known.name, added: false) }
            return AddedGenre(name: try database.insert(name).name, added: true)
        }
    }

    package func subscriptions() throws -> Subscriptions { try store.read(subscriptions(in:)) }

    package func follow(_ change: SubscriptionChange) throws -> Subscriptions {
        try store.write { database in
            let names: [GenreName] =
                change.coversAll ? try database.genreNames().map(GenreName.init(_:)) : change.genres ?? []
            for genre in try names.map(database.existingGenre) {
                try change.isFollowed
                    ? database.subscribe(person, to: genre) : database.unsubscribe(person, from: genre)
            }
            if change.coversAll { try database.setFollowsNewGenres(change.isFollowed, for: person) }
            return try subscriptions(in: database)
        }
    }

    private func subscriptions(in database: Database) throws -> Subscriptions {
        try Subscriptions(genres: database.subscriptions(of: person), followsNew: database.followsNewGenres(person))
    }

    package func people() throws -> PersonList { PersonList(people: try store.read { try $0.people(for: person) }) }

    package func statistics() throws -> Statistics { try store.read { try $0.statistics(for: person) } }
}
