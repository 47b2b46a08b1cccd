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
