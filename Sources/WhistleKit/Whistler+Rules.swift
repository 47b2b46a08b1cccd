// The look-ups that refuse, shared by every action. Each runs inside the caller's transaction.
extension Whistler {
    /// Someone else's private whistle gets the same answer as one that never existed.
    func whistle(_ id: Whistle.ID, in database: Database) throws -> Whistle {
        guard let whistle = try database.whistle(id, for: person) else {
            throw WhistleError(.notFound, "there is no whistle \(id)", remedy: "`whistle list` shows the ids.")
        }
        return whistle
    }

    /// The whistle, if this person may change it.
    func ownWhistle(_ id: Whistle.ID, in database: Database) throws -> Whistle {
        let whistle: Whistle = try whistle(id, in: database)
        try requireOwnership(of: "whistle \(id)", by: [whistle.author])
        return whistle
    }

    func suggestion(_ id: Suggestion.ID, in database: Database) throws -> Suggestion {
        guard let suggestion = try database.suggestion(id, for: person) else {
            throw WhistleError(
                .notFound, "there is no suggestion \(id)", remedy: "`whistle show ID` lists a whistle's suggestions.")
        }
        return suggestion
    }

    func genre(_ name: GenreName, in database: Database) throws -> Genre {
        if let genre = try database.genre(name) { return genre }
        let remedy: String? = name.description.nearest(among: try database.genreNames()).map { "Did you mean \($0)?" }
        throw WhistleError(
            .unknownGenre, "there is no genre \(name.description.quoted)",
            remedy: remedy ?? "`whistle genres` lists them, and `whistle genres add NAME` adds one.")
    }

    /// Refuses unless this person is one of `owners`, the record's author first.
    func requireOwnership(of record: String, by owners: [String]) throws(WhistleError) {
        guard !overridesOwnership, !owners.contains(where: isSelf), let author = owners.first else { return }
        throw WhistleError(
            .forbidden, "\(record) belongs to \(author), and only its author may change it",
            remedy: "On a store of your own, --override lifts that rule.")
    }

    /// Whether the stored name is this person's.
    package func isSelf(_ name: String) -> Bool { PersonName(stored: name) == person }
}
