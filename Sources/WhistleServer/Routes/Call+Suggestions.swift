import WhistleKit

extension Call {
    func listSuggestions() throws -> Response {
        Response(json: JSON.object(["suggestions": try read { try $0.suggestions(on: id()) }]))
    }

    func suggest() throws -> Response {
        let text: SongTitle = try SongTitle(object(with: ["text"]).required("text"))
        return Response(.created, json: try write { try $0.suggest(text, on: id()) })
    }

    func deleteSuggestion() throws -> Response {
        let suggestion: Suggestion.ID = try id()
        try write { try $0.delete(suggestion: suggestion) }
        return Response(json: JSON.object(["deleted": [suggestion]]))
    }

    func solve() throws -> Response {
        let body: JSON = try object(with: ["suggestionId", "title"])
        let resolution: Resolution =
            switch (try body.optional("suggestionId") as Int?, try body.optional("title") as String?) {
            case (let suggestion?, nil): .accept(Suggestion.ID(Int64(suggestion)))
            case (nil, let title?): .name(try SongTitle(title, noun: "title"))
            default: throw WhistleError.usage("give either \"suggestionId\" or \"title\"")
            }
        return Response(json: try writeAtLength { try $0.solve(id(), resolution) })
    }

    func reopen() throws -> Response { Response(json: try write { try $0.solve(id(), .reopen) }) }
}
