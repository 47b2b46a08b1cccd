/// A genre as one person sees it.
package struct GenreSummary: Equatable, Sendable, Codable {
    package let name: String
    package let count: Int
    package let solved: Int
    package let isFollowed: Bool

    private enum CodingKeys: String, CodingKey {
        case name, count, solved
        case isFollowed = "subscribed"
    }

    package init(name: String, count: Int, solved: Int, isFollowed: Bool) {
        self.name = name
        self.count = count
        self.solved = solved
        self.isFollowed = isFollowed
    }
}

/// A name in the store, with what one viewer can see of their part in it.
package struct Person: Equatable, Sendable, Codable {
    package let name: String
    package let whistles: Int
    package let suggestions: Int
    /// How many of other people's whistles they named.
    package let solved: Int

    package init(name: String, whistles: Int, suggestions: Int, solved: Int) {
        self.name = name
        self.whistles = whistles
        self.suggestions = suggestions
        self.solved = solved
    }
}

package struct RenamedGenre: Sendable, Codable {
    package let from: String
    package let to: String
    package let merged: Bool

    package init(from: String, to: String, merged: Bool) {
        self.from = from
        self.to = to
        self.merged = merged
    }
}

package struct RemovedGenre: Sendable, Codable {
    package let removed: String

    package init(removed: String) { self.removed = removed }
}

/// A genre that was to be added, under the name that the store has for it.
package struct AddedGenre: Sendable, Codable {
    package let name: String
    /// False if the store had it already, under some spelling.
    package let added: Bool

    package init(name: String, added: Bool) {
        self.name = name
        self.added = added
    }
}
