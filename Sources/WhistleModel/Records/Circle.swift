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

/// Usage figures, of what one viewer can see.
package struct Statistics: Sendable, Codable {
    package struct Solver: Sendable, Codable {
        package let name: String
        package let solved: Int

        package init(name: String, solved: Int) {
            self.name = name
            self.solved = solved
        }
    }

    package let whistles: Int
    package let solved: Int
    package let solvedShare: Double
    package let suggestions: Int
    package let tunes: Int
    /// Seconds of sound, over all whistles.
    package let duration: Double
    /// The space that the recordings take, each counted once.
    package let audioBytes: Int
    package let genres: [GenreSummary]
    /// Who named the most of other people's whistles, best first.
    package let solvers: [Solver]

    package init(
        genres: [GenreSummary], suggestions: Int, tunes: Int, duration: Double, audioBytes: Int, solvers: [Solver]
    ) {
        whistles = genres.reduce(0) { $0 + $1.count }
        solved = genres.reduce(0) { $0 + $1.solved }
        solvedShare = (Double(solved) / Double(max(whistles, 1))).rounded(places: 3)
        self.suggestions = suggestions
        self.tunes = tunes
        self.duration = duration.rounded(places: 3)
        self.audioBytes = audioBytes
        self.genres = genres
        self.solvers = solvers
    }
}
