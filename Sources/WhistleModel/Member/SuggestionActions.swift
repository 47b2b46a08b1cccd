import WhistleCore

/// Guessing at songs, and closing the question.
package protocol SuggestionActions {
    /// Adds a suggestion, and tells the whistle's author. A repeat with the same key returns the same suggestion.
    func suggest(_ text: SongTitle, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion

    /// The suggestion, if this person may delete it: for asking before `delete`.
    func deletable(suggestion id: Suggestion.ID) throws -> Suggestion

    /// Deletes a suggestion. A whistle that it solved stays solved, with its title.
    func delete(suggestion id: Suggestion.ID) throws -> Deleted<Suggestion>

    /// Solves one's own whistle, which teaches the store its song.
    func solve(_ id: Whistle.ID, _ resolution: Resolution) throws -> Whistle

    /// Takes the solution back.
    func reopen(_ id: Whistle.ID) throws -> Whistle
}
