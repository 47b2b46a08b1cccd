extension Whistler {
    package func genres() throws -> [GenreSummary] { try store.read { try $0.genreSummaries(for: person) } }

    /// The names alone, which unlike `genres()` counts nothing.
    package func genreNames() throws -> [String] { try store.read { try $0.genreNames() } }

    /// Adds a genre, unless the store has it under some spelling, and returns the stored name.
    package func addGenre(_ name: GenreName) throws -> (name: String, isNew: Bool) {
        try store.write { database in
            try database.genre(name).map { ($0.name, false) } ?? (database.insert(name).name, true)
        }
    }

    /// The names of the genres that this person follows.
    package func subscriptions() throws -> [String] { try store.read { try $0.subscriptions(of: person) } }

    /// Follows or stops following all of the genres or none, and returns those that are followed now.
    package func follow(_ names: [GenreName], _ isFollowed: Bool) throws -> [String] {
        try store.write { database in
            for genre in try names.map({ try genre($0, in: database) }) {
                try isFollowed ? database.subscribe(person, to: genre) : database.unsubscribe(person, from: genre)
            }
            return try database.subscriptions(of: person)
        }
    }
}
