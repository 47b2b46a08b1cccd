extension Tunebook {
    /// Well-known melodies in the public domain, built in so that a new library has something to find.
    package static var starter: Tunebook {
        let text: String = [StarterTunes.songs, StarterTunes.carols, StarterTunes.classics].joined(separator: "\n\n")
        do {
            return try Tunebook(bytes: Array(text.utf8), name: "starter")
        } catch {
            return Tunebook([.problem(TuneProblem(line: nil, reason: error.description))])
        }
    }
}

/// The starter book, in ABC.
enum StarterTunes {}
