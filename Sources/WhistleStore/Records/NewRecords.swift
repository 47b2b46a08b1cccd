import WhistleCore
import WhistleSystem

/// What a whistle is given when it is stored, apart from its audio.
package struct NewWhistle: Sendable {
    package var uid: String = Random.uid()
    package var author: PersonName
    package var genre: Genre
    package var comments: Comments = .none
    package var isPrivate: Bool = false
    package var created: Timestamp = .now
    package var version: Int = 1
    package var sound: SoundFacts

    package init(author: PersonName, genre: Genre, sound: SoundFacts) {
        self.author = author
        self.genre = genre
        self.sound = sound
    }
}

/// What is known about the sound of a new whistle.
package struct SoundFacts: Sendable {
    package let duration: Double
    package let sampleRate: Int
    package let channels: Int
    package let recorded: Timestamp?
    package let source: String?
    package let folder: String?

    package init(
        duration: Double, sampleRate: Int, channels: Int, recorded: Timestamp?, source: String?, folder: String?
    ) {
        self.duration = duration
        self.sampleRate = sampleRate
        self.channels = channels
        self.recorded = recorded
        self.source = source
        self.folder = folder
    }
}

/// What a suggestion is given when it is stored.
package struct NewSuggestion: Sendable {
    package let uid: String
    package let text: SongTitle
    package let author: PersonName
    package let created: Timestamp

    package init(_ text: SongTitle, author: PersonName, uid: String = Random.uid(), created: Timestamp = .now) {
        self.text = text
        self.author = author
        self.uid = uid
        self.created = created
    }
}
