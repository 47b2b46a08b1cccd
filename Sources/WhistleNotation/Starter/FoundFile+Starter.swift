import WhistleSystem

extension FoundFile {
    /// Well-known melodies in the public domain, built in so that a new library has something to find.
    package static var starter: FoundFile {
        let text: String = [StarterTunes.songs, StarterTunes.carols, StarterTunes.classics].joined(separator: "\n\n")
        return FoundFile(path: "the starter book", content: .success(Array(text.utf8)), wasNamed: true, charset: nil)
    }
}

/// The starter book, in ABC.
enum StarterTunes {}
