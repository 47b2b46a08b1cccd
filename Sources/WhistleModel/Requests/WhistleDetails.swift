import WhistleCore

/// What a person says about a new whistle.
package struct WhistleDetails: Sendable, Codable {
    /// Nil is the genre Unknown.
    package var genre: GenreName?
    package var comments: Comments?
    package var isPrivate: Bool

    private enum CodingKeys: String, CodingKey {
        case genre, comments
        case isPrivate = "private"
    }

    package init(genre: GenreName?, comments: Comments?, isPrivate: Bool) {
        self.genre = genre
        self.comments = comments
        self.isPrivate = isPrivate
    }

    package init(_ given: Parameters) throws(WhistleError) {
        // Here alone an empty value is not taken for an absent one: `?private` must not publish.
        guard !given.pairs.contains(where: { $0 == ("private", "") }) else {
            throw .usage("private must be true or false")
        }
        try self.init(
            genre: given.checked("genre"), comments: given.checked("comments"),
            isPrivate: given.flag("private") ?? false)
    }

    package var parameters: Parameters { ["genre": genre, "comments": comments, "private": isPrivate] }
}
