/// What the title of an entry says, as far as ranking is concerned.
package struct Naming: Sendable {
    /// How much a title tells a person.
    package enum Worth: Comparable, Sendable {
        /// A hash, as in "9f86d081884c7d65".
        case nothing
        /// A kind of tune, an instrument or a number in a collection, as in "Reel" and "IMG_0042".
        case label
        case name
    }

    let worth: Worth
    /// Equal for the titles of one song; nil for a title that many songs have.
    let song: String?

    package init(worth: Worth, song: String?) {
        self.worth = worth
        self.song = song
    }

    /// Whether one title holds the other, as "The Beatles - Yesterday" does "Yesterday".
    func agrees(with other: Naming) -> Bool {
        guard let song, let otherSong = other.song else { return false }
        return song.contains(otherSong) || otherSong.contains(song)
    }
}
