import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    package func suggest(_ guess: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try store.write { database in
            let whistle: Whistle = try whistle(id, in: database)
            if let key, let earlier = try database.suggestionID(storedUnder: key, by: person) {
                guard let same = try database.suggestion(earlier, for: person), same.whistleID == id,
                    same.text == guess.text.text
                else { throw key.reuse }
                return same
            }
            let suggestion: Suggestion = try suggest(guess, on: whistle, in: database)
            if let key { try database.addReceipt(key, forSuggestion: suggestion.id) }
            return suggestion
        }
    }

    package func deletable(suggestion id: Suggestion.ID) throws -> Suggestion {
        try store.read { try ownSuggestion(id, in: $0) }
    }

    package func delete(suggestion id: Suggestion.ID) throws -> Deleted<Suggestion> {
        try store.write { database in try database.delete(ownSuggestion(id, in: database)) }
        return Deleted(deleted: [id])
    }

    package func solve(_ id: Whistle.ID, _ resolution: Resolution) throws -> Whistle {
        let solved: Whistle = try changeSolution(of: id) { whistle, database in
            switch resolution {
            case .accept(let suggestion, let title): try accept(suggestion, as: title, on: whistle, in: database)
            case .name(let title):
                guard whistle.solution != Whistle.Solution(title: title.text, suggestionID: nil, author: whistle.author)
                else { return }
                try database.withdrawSolution(of: whistle)
                try database.setSolution(of: whistle, to: (title.text, nil, person))
                try database.announceSolution(of: id, by: person)
            }
        }
        learnMelody(of: id)
        return solved
    }

    package func reopen(_ id: Whistle.ID) throws -> Whistle {
        try changeSolution(of: id) { whistle, database in
            try database.withdrawSolution(of: whistle)
            try database.setSolution(of: whistle, to: nil)
        }
    }

    /// Suggests the match's full title, unless someone has already, or that would give a secret away.
    func suggest(_ match: Match, on id: Whistle.ID) throws -> Suggestion? {
        let title = try SongTitle(match.fullTitle)
        return try store.write { database in
            let whistle: Whistle = try whistle(id, in: database)
            let origin: Whistle? = try match.whistleID.flatMap { try database.whistle($0, for: person) }
            guard !whistle.wouldPublishSolution(of: origin) else { return nil }
            let isKnown: Bool = try database.suggestions(on: whistle).contains { $0.text.folded == title.text.folded }
            return isKnown ? nil : try suggest(Guess(text: title, uid: nil), on: whistle, in: database)
        }
    }

    private func changeSolution(of id: Whistle.ID, _ change: (Whistle, Database) throws -> Void) throws -> Whistle {
        try store.write { database in
            let before: Whistle = try ownWhistle(id, in: database)
            try change(before, database)
            try database.addRevision(of: before, changing: [.solution])
            return try whistle(id, in: database)
        }
    }

    private func suggest(_ guess: Guess, on whistle: Whistle, in database: Database) throws -> Suggestion {
        let new = NewSuggestion(guess.text, author: person, uid: guess.uid?.description ?? Random.uid())
        let suggestion: Suggestion = try database.insert(new, on: whistle)
        if !person.isNamed(whistle.author) {
            try database.notify(PersonName(stored: whistle.author), ofNew: suggestion)
        }
        return suggestion
    }

    private func accept(_ id: Suggestion.ID, as title: SongTitle?, on whistle: Whistle, in database: Database) throws {
        let suggestion: Suggestion = try suggestion(id, in: database)
        guard suggestion.whistleID == whistle.id else {
            throw WhistleError(
                .notFound, "suggestion \(id) is on whistle \(suggestion.whistleID), not on whistle \(whistle.id)",
                remedy: .listSuggestions)
        }
        let author = try PersonName(suggestion.author, isGuest: suggestion.isGuest)
        let isAccepted: Bool = whistle.solution?.suggestionID == id
        guard title != nil || !isAccepted else { return }
        try database.setSolution(of: whistle, to: (title?.text ?? suggestion.text, id, author))
        // A title that is only tidied is no news.
        guard !isAccepted else { return }
        try database.withdrawSolution(of: whistle)
        let isOtherMember: Bool = author != person && !suggestion.isGuest
        if isOtherMember, !whistle.isPrivate { try database.notify(author, ofAccepted: suggestion) }
        try database.announceSolution(of: whistle.id, by: person)
    }

    /// A suggestion may be deleted by its author, by the author of its whistle, and by a host.
    private func ownSuggestion(_ id: Suggestion.ID, in database: Database) throws -> Suggestion {
        let suggestion: Suggestion = try suggestion(id, in: database)
        let whistle: Whistle = try whistle(suggestion.whistleID, in: database)
        guard person.access != .host else { return suggestion }
        // A member who is called what a guest's name reads is someone else.
        let owners: [String] = suggestion.isGuest ? [whistle.author] : [suggestion.author, whistle.author]
        try requireOwnership(of: "suggestion \(id)", by: owners)
        return suggestion
    }
}
