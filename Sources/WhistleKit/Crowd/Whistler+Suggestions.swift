/// How a whistle's question is closed, or opened again.
package enum Resolution: Sendable {
    case accept(Suggestion.ID)
    case name(SongTitle)
    case reopen
}

extension Whistler {
    /// Adds a suggestion, and tells the whistle's author.
    package func suggest(_ text: SongTitle, on id: Whistle.ID) throws -> Suggestion {
        try store.write { database in try suggest(text, on: whistle(id, in: database), in: database) }
    }

    /// Suggests the match's title, unless someone has already, or it would make a private whistle's solution public.
    package func suggest(_ match: Match, on id: Whistle.ID) throws -> Suggestion? {
        let title: SongTitle = try SongTitle(match.title)
        return try store.write { database in
            let whistle: Whistle = try whistle(id, in: database)
            let origin: Whistle? = try match.whistleID.flatMap { try database.whistle($0, for: person) }
            let isKnown: Bool = try database.suggestions(on: whistle).contains { $0.text.folded == title.text.folded }
            return isKnown || origin?.isPrivate == true && !whistle.isPrivate
                ? nil : try suggest(title, on: whistle, in: database)
        }
    }

    /// The suggestion, if this person may delete it: for asking before `delete`.
    package func deletable(suggestion id: Suggestion.ID) throws -> Suggestion {
        try store.read { try ownSuggestion(id, in: $0) }
    }

    /// Deletes a suggestion. A whistle that it solved stays solved, with its title.
    package func delete(suggestion id: Suggestion.ID) throws {
        try store.write { database in try database.delete(ownSuggestion(id, in: database)) }
    }

    /// Solves or reopens one's own whistle. A solved whistle teaches the store its song.
    package func solve(_ id: Whistle.ID, _ resolution: Resolution) throws -> Whistle {
        let solved: Whistle = try store.write { database in
            let whistle: Whistle = try ownWhistle(id, in: database)
            switch resolution {
            case .accept(let suggestion): try accept(suggestion, on: whistle, in: database)
            case .name(let title):
                try database.withdrawAcceptance(on: whistle)
                try database.setSolution(of: whistle, to: (title.text, nil, person))
            case .reopen:
                try database.withdrawAcceptance(on: whistle)
                try database.setSolution(of: whistle, to: nil)
            }
            try database.addRevision(of: whistle, changing: ["solution"])
            return try self.whistle(id, in: database)
        }
        // The solution is stored whatever becomes of this; `identify` computes a melody that is missing.
        if solved.solution != nil { _ = try? learnMelody(of: solved.audioID) }
        return solved
    }

    private func suggest(_ text: SongTitle, on whistle: Whistle, in database: Database) throws -> Suggestion {
        let suggestion: Suggestion = try database.insert(NewSuggestion(text, author: person), on: whistle)
        if !isSelf(whistle.author) { try database.notify(PersonName(stored: whistle.author), ofNew: suggestion) }
        return suggestion
    }

    private func accept(_ id: Suggestion.ID, on whistle: Whistle, in database: Database) throws {
        let suggestion: Suggestion = try suggestion(id, in: database)
        guard suggestion.whistleID == whistle.id else {
            throw WhistleError(
                .notFound, "suggestion \(id) is on whistle \(suggestion.whistleID), not on whistle \(whistle.id)",
                remedy: "`whistle show \(whistle.id)` lists its suggestions.")
        }
        guard whistle.solution?.suggestionID != id else { return }
        let author: PersonName = PersonName(stored: suggestion.author)
        try database.withdrawAcceptance(on: whistle)
        try database.setSolution(of: whistle, to: (suggestion.text, id, author))
        if author != person, !whistle.isPrivate { try database.notify(author, ofAccepted: suggestion) }
    }

    /// A suggestion may be deleted by its author, and by the author of its whistle.
    private func ownSuggestion(_ id: Suggestion.ID, in database: Database) throws -> Suggestion {
        let suggestion: Suggestion = try suggestion(id, in: database)
        let whistle: Whistle = try whistle(suggestion.whistleID, in: database)
        try requireOwnership(of: "suggestion \(id)", by: [suggestion.author, whistle.author])
        return suggestion
    }
}
