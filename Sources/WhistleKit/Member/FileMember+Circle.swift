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

    package func subscriptions() throws -> Subscriptions {
        Subscriptions(genres: try store.read { try $0.subscriptions(of: person) })
    }

    package func follow(_ change: SubscriptionChange) throws -> Subscriptions {
        try store.write { database in
            for genre in try change.genres.map({ try genre($0, in: database) }) {
                try change.isFollowed
                    ? database.subscribe(person, to: genre) : database.unsubscribe(person, from: genre)
            }
            return Subscriptions(genres: try database.subscriptions(of: person))
        }
    }

    package func people() throws -> PersonList { PersonList(people: try store.read { try $0.people(for: person) }) }

    package func statistics() throws -> Statistics { try store.read { try $0.statistics(for: person) } }
}
