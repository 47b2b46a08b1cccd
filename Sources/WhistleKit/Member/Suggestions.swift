import WhistleModel
import WhistleStore

extension FileMember {
    package func suggest(_ guess: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try add(guess, on: id, key: key, by: suggest(_:on:in:))
    }

    package func remark(_ words: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try add(words, on: id, key: key) { words, whistle, database in
            var new = NewSuggestion(words.text, author: person, uid: (words.uid ?? UID()).description)
            new.isRemark = true
            let remark: Suggestion = try database.insert(new, on: whistle)
            try database.announce(remark: remark)
            return remark
        }
    }

    package func reject(_ rejection: RejectionChange, on id: Whistle.ID) throws -> SuggestionList {
        try store.write { database in
            let whistle: Whistle = try ownWhistle(id, in: database)
            let named: String? = try rejection.suggestionID.map { try guess($0, on: whistle, in: database).text }
            guard let title = named ?? rejection.title?.text, named == nil || rejection.title == nil else {
                throw WhistleError.usage("give either \"suggestionId\" or \"title\"")
            }
            func guesses() throws -> [Suggestion] {
                try database.conversation(on: whistle).filter { $0.guesses(title) }
            }
            if let solution = whistle.solution, !rejection.undoes,
                try solution.title.folded == title.folded
                    || guesses().contains(where: { $0.id == solution.suggestionID })
            {
                throw WhistleError(.conflict, "\(title.quoted) is the solution of whistle \(id); reopen that first")
            }
            if try guesses().isEmpty {
                guard !rejection.undoes else { throw WhistleError(.notFound, "\(title.quoted) was never rejected") }
                _ = try database.insert(NewSuggestion(SongTitle(title), author: person), on: whistle)
            }
            for guess in try guesses() where guess.isRejected == rejection.undoes {
                try database.mark(guess, rejected: !rejection.undoes)
                guard !rejection.undoes, let author = reader(of: guess, on: whistle) else { continue }
                try database.notify(author, of: .rejected, guess)
            }
            return SuggestionList(suggestions: try guesses())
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

    /// Identifies a whistle of this person's, and tells them of a sure match that nobody has suggested.
    package func tryAgain(_ id: Whistle.ID) throws {
        learnMelody(of: id)
        guard let match = try identify(id, IdentifyRequest(limit: 1), suggests: false).identification.answer else {
            return
        }
        try store.write { database in
            let said: [Suggestion] = try database.conversation(on: whistle(id, in: database))
            if !said.contains(where: { $0.guesses(match.fullTitle) }) { try database.announce(match, for: id) }
        }
    }

    /// Suggests the match's full title, unless someone has already, or that would give a secret away.
    func suggest(_ match: Match, on id: Whistle.ID) throws -> Suggestion? {
        let title = try SongTitle(match.fullTitle)
        return try store.write { database in
            let whistle: Whistle = try whistle(id, in: database)
            let origin: Whistle? = try match.whistleID.flatMap { try database.whistle($0, for: person) }
            guard !whistle.wouldPublishSolution(of: origin) else { return nil }
            let isKnown: Bool = try database.conversation(on: whistle).contains { $0.guesses(title.text) }
            return isKnown ? nil : try suggest(Guess(text: title, uid: nil), on: whistle, in: database)
        }
    }

    private func changeSolution(of id: Whistle.ID, _ change: (Whistle, Database) throws -> Void) throws -> Whistle {
        try store.write { database in
            let before: Whistle = try ownWhistle(id, in: database)
            try change(before, database)
            try database.addRevision(of: before, changing: [.solution])
            let after: Whistle = try whistle(id, in: database)
            guard let solution = after.solution else { return after }
            // What turns out right is no longer rejected.
            for guess in try database.conversation(on: after) where guess.isRejected {
                let isRight: Bool = guess.id == solution.suggestionID || guess.guesses(solution.title)
                if isRight { try database.mark(guess, rejected: false) }
            }
            return after
        }
    }

    /// Lets `insert` store the words, unless they were stored under this key.
    private func add(
        _ words: Guess, on id: Whistle.ID, key: IdempotencyKey?,
        by insert: (Guess, Whistle, Database) throws -> Suggestion
    ) throws -> Suggestion {
        try store.write { database in
            let whistle: Whistle = try whistle(id, in: database)
            if let key, let earlier = try database.suggestionID(storedUnder: key, by: person) {
                guard let same = try database.suggestion(earlier, for: person), same.whistleID == id,
                    same.text == words.text.text
                else { throw key.reuse }
                return same
            }
            let added: Suggestion = try insert(words, whistle, database)
            if let key { try database.addReceipt(key, forSuggestion: added.id) }
            return added
        }
    }

    private func suggest(_ guess: Guess, on whistle: Whistle, in database: Database) throws -> Suggestion {
        guard try !database.rejectedTitles(of: whistle.id).map(\.folded).contains(guess.text.text.folded) else {
            throw WhistleError(.conflict, "\(whistle.author) has said that it is not \(guess.text.text.quoted)")
        }
        let new = NewSuggestion(guess.text, author: person, uid: (guess.uid ?? UID()).description)
        let suggestion: Suggestion = try database.insert(new, on: whistle)
        if !person.isNamed(whistle.author) {
            try database.notify(PersonName(stored: whistle.author), of: .suggestion, suggestion)
        }
        return suggestion
    }

    private func guess(_ id: Suggestion.ID, on whistle: Whistle, in database: Database) throws -> Suggestion {
        let suggestion: Suggestion = try suggestion(id, in: database)
        guard suggestion.whistleID == whistle.id else {
            throw WhistleError(
                .notFound, "suggestion \(id) is on whistle \(suggestion.whistleID), not on whistle \(whistle.id)",
                remedy: .listSuggestions)
        }
        guard !suggestion.isRemark else {
            throw WhistleError(.conflict, "\(id) is a comment, and no suggestion", remedy: .listSuggestions)
        }
        return suggestion
    }

    /// Who is told what became of a guess: its author, if that is another member and they can see the whistle.
    private func reader(of guess: Suggestion, on whistle: Whistle) -> PersonName? {
        let isOtherMember: Bool = !guess.isGuest && !person.isNamed(guess.author)
        return isOtherMember && !whistle.isPrivate ? PersonName(stored: guess.author) : nil
    }

    private func accept(_ id: Suggestion.ID, as title: SongTitle?, on whistle: Whistle, in database: Database) throws {
        let suggestion: Suggestion = try guess(id, on: whistle, in: database)
        let author = try PersonName(suggestion.author, isGuest: suggestion.isGuest)
        let isAccepted: Bool = whistle.solution?.suggestionID == id
        guard title != nil || !isAccepted else { return }
        try database.setSolution(of: whistle, to: (title?.text ?? suggestion.text, id, author))
        // A title that is only tidied is no news.
        guard !isAccepted else { return }
        try database.withdrawSolution(of: whistle)
        if let reader = reader(of: suggestion, on: whistle) { try database.notify(reader, of: .accepted, suggestion) }
        try database.announceSolution(of: whistle.id, by: person)
    }

    /// A suggestion may be deleted by its author, by the author of its whistle, and by a host.
    private func ownSuggestion(_ id: Suggestion.ID, in database: Database) throws -> Suggestion {
        let suggestion: Suggestion = try suggestion(id, in: database)
        let whistle: Whistle = try whistle(suggestion.whistleID, in: database)
        // A member who is called what a guest's name reads is someone else.
        let isAuthor: Bool = !suggestion.isGuest && person.isNamed(suggestion.author)
        let mayDeleteAny: Bool = overridesOwnership || person.access == .host
        guard try isAuthor || mayDeleteAny || database.isOwn(whistle.id, by: person) else {
            throw refusal(toChange: "suggestion \(id)", by: suggestion.isGuest ? whistle.author : suggestion.author)
        }
        return suggestion
    }
}
