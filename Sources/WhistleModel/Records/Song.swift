import WhistleSystem

/// A recording in the owner's music. The store holds what was heard in it; the file stays where it is.
package struct Song: Identifiable, Equatable, Sendable, Encodable {
    /// The most of a song that a server gives at a time: enough to tell whether it is the one.
    package static let excerptSeconds: Double = 20

    package let id: Identifier<Song>
    package let title: String
    package let artist: String?
    package let album: String?
    /// It must never leave the host.
    package let path: FilePath
    /// Seconds, to the millisecond.
    package let duration: Double

    package init(id: Song.ID, title: String, artist: String?, album: String?, path: FilePath, duration: Double) {
        self.id = id
        self.title = title
        self.artist = artist
        self.album = album
        self.path = path
        self.duration = duration.rounded(places: 3)
    }

    package var fullTitle: String { Self.fullTitle(title, artist: artist) }

    /// `Title – Artist`, or the title alone.
    package static func fullTitle(_ title: String, artist: String?) -> String {
        artist.map { "\(title) – \($0)" } ?? title
    }
}

/// Some songs, in the order they were added.
package struct SongPage: Sendable, Encodable {
    package let songs: [Song]
    package let next: String?

    package init(songs: [Song], next: String?) {
        self.songs = songs
        self.next = next
    }
}
