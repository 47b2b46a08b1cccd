import WhistleModel
import WhistleStore

/// A member whose store is a file. The rules on who may do what live here, and a server applies them through this too.
package struct FileMember: Member {
    package let person: PersonName
    let file: StoreFile
    /// Lifts the rule that only a record's author changes it. It does not reveal private whistles.
    let overridesOwnership: Bool

    var store: Store { file.store }

    // The look-ups that refuse, shared by every action. Each runs inside the caller's transaction.

    /// Someone else's private whistle gets the same answer as one that never existed.
    func whistle(_ id: Whistle.ID, in database: Database) throws -> Whistle {
        guard let whistle = try database.whistle(id, for: person) else {
            throw WhistleError(.notFound, "there is no whistle \(id)", remedy: .listWhistles)
        }
        return whistle
    }

    /// The whistle, if this person may change it.
    func ownWhistle(_ id: Whistle.ID, in database: Database) throws -> Whistle {
        let whistle: Whistle = try whistle(id, in: database)
        guard try overridesOwnership || database.isOwn(id, by: person) else {
            throw refusal(toChange: "whistle \(id)", by: whistle.author)
        }
        return whistle
    }

    /// The whistles, if this person may delete them all. A host sees no private whistle of another, and so deletes none.
    func deletable(_ ids: [Whistle.ID], in database: Database) throws -> [Whistle] {
        try ids.withoutRepeats.map {
            try person.access == .host ? whistle($0, in: database) : ownWhistle($0, in: database)
        }
    }

    func suggestion(_ id: Suggestion.ID, in database: Database) throws -> Suggestion {
        guard let suggestion = try database.suggestion(id, for: person) else {
            throw WhistleError(.notFound, "there is no suggestion \(id)", remedy: .listSuggestions)
        }
        return suggestion
    }

    /// A link that a host may hold too keeps no secret.
    func requireMayKeepPrivate(in database: Database) throws {
        guard try database.isLinkExposed(of: person) else { return }
        throw WhistleError(
            .forbidden,
            "a host may have a copy of your link, so private whistles need a new one from the server's owner")
    }

    func refusal(toChange record: String, by author: String) -> WhistleError {
        guard person.access == .limited, person.isNamed(author) else {
            return WhistleError(
                .forbidden, "\(record) belongs to \(author), and only its author may change it",
                remedy: .overrideOwnership)
        }
        return WhistleError(
            .forbidden, "\(record) was not stored with your link, so changing it needs one from the server's owner")
    }
}

extension Database {
    func existingGenre(_ name: GenreName) throws -> Genre {
        guard let genre = try genre(name) else { throw WhistleError.unknownGenre(name, among: try genreNames()) }
        return genre
    }
}
