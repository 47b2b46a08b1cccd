import WhistleSystem

/// A written tune in the library.
package struct Tune: Identifiable, Equatable, Sendable, Codable {
    package let id: Identifier<Tune>
    package let title: String
    package let source: String?
    /// Seconds, to the millisecond.
    package let duration: Double

    package init(id: Tune.ID, title: String, source: String?, duration: Double) {
        self.id = id
        self.title = title
        self.source = source
        self.duration = duration.rounded(places: 3)
    }
}

/// A tune with the notes of its likeliest melody.
package struct TuneDetail: Sendable, Codable {
    package let tune: Tune
    package let notes: [Note]
    package let lyrics: [Lyrics.Line]?

    package init(tune: Tune, notes: [Note], lyrics: [Lyrics.Line]?) {
        self.tune = tune
        self.lyrics = lyrics
        self.notes = notes
    }

    package init(from decoder: any Decoder) throws {
        tune = try Tune(from: decoder)
        notes = try decoder.member("notes")
        lyrics = try decoder.member(ifPresent: "lyrics")
    }

    package func encode(to encoder: any Encoder) throws {
        try tune.adding(["notes": notes, "lyrics": lyrics]).encode(to: encoder)
    }
}

/// Some tunes, in the order they were added.
package struct TunePage: Sendable, Codable {
    package let tunes: [Tune]
    package let next: String?

    package init(tunes: [Tune], next: String?) {
        self.tunes = tunes
        self.next = next
    }
}

extension Note {
    /// `C4` for 60. The pitch is not negative.
    package static func name(ofPitch pitch: Int) -> String {
        ["C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B"][pitch % 12] + String(pitch / 12 - 1)
    }
}

extension Note: Codable {
    /// Far past the end of any tune, and far from any overflow.
    private static let times: ClosedRange<Double> = 0...1e9

    package init(from decoder: any Decoder) throws {
        try self.init(
            pitch: decoder.member("pitch"), start: decoder.member("start"), duration: decoder.member("duration"))
        let isPlayable: Bool = (0...127).contains(pitch) && Self.times.contains(start) && Self.times.contains(duration)
        guard isPlayable else { throw WhistleError.usage("a note is out of range") }
    }

    package func encode(to encoder: any Encoder) throws {
        let object: JSONObject = [
            "pitch": pitch, "start": start.rounded(places: 4), "duration": duration.rounded(places: 4),
        ]
        try object.encode(to: encoder)
    }
}

/// What became of the tunes that were to be added.
package struct TuneReport: Sendable, Codable {
    /// Something to tell about a file whose tunes were kept.
    package struct Warning: Equatable, Sendable, Codable {
        package enum Kind: String, Sendable, Codable {
            /// A title has bytes that mean nothing in the charset that it was read in.
            case encoding
            /// Some of the file could not be read.
            case damage
        }

        package let path: FilePath
        package let kind: Kind
        package let reason: String

        package init(path: FilePath, kind: Kind, reason: String) {
            self.path = path
            self.kind = kind
            self.reason = reason
        }
    }

    package var added: Int = 0
    /// Stored tunes that got a better title, or lyrics, from their file.
    package var mended: Int = 0
    package var skipped: [PassedOver] = []
    package var failed: [PassedOver] = []
    package var warnings: [Warning] = []

    package init() {}
}
