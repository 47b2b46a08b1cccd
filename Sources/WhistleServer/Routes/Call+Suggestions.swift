import WhistleKit

extension Call {
    func listSuggestions() throws -> Response {
        try Response(json: SuggestionList(suggestions: read { try $0.detail(of: id()) }.suggestions))
    }

    func suggest() throws -> Response {
        guard visitor.isInvited else { return try suggestAsGuest() }
        let guess: Guess = try body()
        return try Response(.created, json: write { try $0.suggest(guess.text, on: id(), key: idempotencyKey) })
    }

    func showDeletableSuggestion() throws -> Response {
        try Response(json: read { try $0.deletable(suggestion: id()) })
    }

    func deleteSuggestion() throws -> Response { try Response(json: write { try $0.delete(suggestion: id()) }) }

    func solve() throws -> Response {
        let resolution: Resolution = try body()
        return try Response(json: writeAtLength { try $0.solve(id(), resolution) })
    }

    func reopen() throws -> Response { try Response(json: write { try $0.reopen(id()) }) }
}
