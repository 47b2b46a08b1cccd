import WhistleSystem

/// A recording in the owner's music. The store holds what was heard in it; the file stays where it is.
package struct Song: Identifiable, Equatable, Sendable, Encodable {
    /// Where a track lies in a file that holds an album, in seconds.
    package struct Span: Equatable, Sendable {
        package let start: Double
        /// Nil for the last track.
        package let stop: Double?

        package init(start: Double, stop: Double?) {
            self.start = start
            self.stop = stop
        }
    }

    /// The most of a song that a server gives at a time: enough to tell whether it is the one.
    package static let excerptSeconds: Double = 20

    package let id: Identifier<Song>
    package let names: SongNames
    package let hasLyrics: Bool
    /// It must never leave the host.
    package let path: FilePath
    /// Nil if the song is all of its file.
    package let span: Span?
    /// Seconds, to the millisecond.
    package let duration: Double

    package init(id: Song.ID, names: SongNames, hasLyrics: Bool, path: FilePath, span: Span?, duration: Double) {
        self.id = id
        self.names = names
        self.hasLyrics = hasLyrics
        self.path = path
        self.span = span
        self.duration = duration.rounded(places: 3)
    }

    package var title: String { names.title }
    package var artist: String? { names.artist }
    package var album: String? { names.album }

    package var fullTitle: String { Self.fullTitle(title, artist: artist) }

    /// `Title – Artist`, or the title alone.
    package static func fullTitle(_ title: String, artist: String?) -> String {
        artist.map { "\(title) – \($0)" } ?? title
    }

    package func encode(to encoder: any Encoder) throws {
        try names.adding(["id": id, "hasLyrics": hasLyrics, "path": path, "duration": duration]).encode(to: encoder)
    }
}

extension Lyrics {
    /// The lines that are sung in a track, with their times from its start.
    package func part(_ span: Song.Span) -> Lyrics? {
        Lyrics(
            lines: lines.compactMap { line in
                guard let time = line.time, time >= span.start, time < span.stop ?? .infinity else { return nil }
                return Line(line.text, time: time - span.start)
            })
    }
}

/// What a song is called, and how it is filed.
package struct SongNames: Equatable, Sendable, Encodable {
    /// A name that the owner can correct.
    package enum Field: String, CaseIterable, Sendable, Encodable {
        case title
        case artist
        case album
        case year
    }

    /// In Unicode scalars. Two of these, and the dash between them, make a suggestion that is within its limit.
    package static let longest: Int = Limits.titleLength / 2 - 2

    package var title: String
    package var artist: String?
    package var album: String?
    package var year: Int?
    package var genre: String?

    package init(title: String, artist: String? = nil, album: String? = nil, year: Int? = nil, genre: String? = nil) {
        self.title = title
        self.artist = artist
        self.album = album
        self.year = year
        self.genre = genre
    }

    /// Nil unless `text` is four digits.
    package static func year(_ text: some StringProtocol) -> Int? {
        text.count == 4 && String(text).isDigits && text.first != "0" ? Int(text) : nil
    }

    /// These names, with some of another's.
    package func taking(_ fields: [Field], from other: SongNames) -> SongNames {
        var names: SongNames = self
        if fields.contains(.title) { names.title = other.title }
        if fields.contains(.artist) { names.artist = other.artist }
        if fields.contains(.album) { names.album = other.album }
        if fields.contains(.year) { names.year = other.year }
        return names
    }
}

/// The owner's corrections to a song's names.
package struct SongEdit: Sendable {
    package let fields: [SongNames.Field]
    /// Only those of `fields` count.
    package let names: SongNames

    /// An empty text means that the song has no such name.
    package init(_ typed: [SongNames.Field: String]) throws(WhistleError) {
        let texts: [SongNames.Field: String] = typed.mapValues(\.trimmed).filter { !$0.value.isEmpty }
        for (field, text) in texts where text.unicodeScalars.count > SongNames.longest {
            throw Limits.tooMuchText(for: field.rawValue, limit: SongNames.longest)
        }
        if typed[.title] != nil, texts[.title] == nil { throw .usage("the title is empty") }
        if let year = texts[.year], SongNames.year(year) == nil {
            throw .usage("a year has four digits, unlike \(year.quoted)")
        }
        fields = SongNames.Field.allCases.filter { typed[$0] != nil }
        names = SongNames(
            title: texts[.title] ?? "", artist: texts[.artist], album: texts[.album],
            year: texts[.year].flatMap(SongNames.year))
    }
}

/// Which songs are meant, by artist and year. A song that lacks one of those does not pass a test of it.
package struct SongFilter: Equatable, Sendable {
    package static let everything: SongFilter = SongFilter()

    /// Folded. It passes the artists whose names hold it.
    package private(set) var artist: String?
    package private(set) var years: ClosedRange<Int>?

    private init() {}

    /// - Parameter years: `1984` or `1980-1989`.
    package init(artist: String?, years: String?) throws(WhistleError) {
        if let artist { self.artist = try SongTitle(artist, noun: "artist").text.folded }
        guard let years else { return }
        let ends: [Int?] = years.folded.split(separator: "-", omittingEmptySubsequences: false).map {
            SongNames.year(String($0).trimmed)
        }
        guard ends.count <= 2, case let first?? = ends.first, case let last?? = ends.last, first <= last else {
            throw .usage("\(years.quoted) is neither a year, such as 1984, nor a span of years, such as 1980-1989")
        }
        self.years = first...last
    }
}

/// All that is known of a song.
package struct SongDetail: Sendable, Encodable {
    package let song: Song
    package let edited: [SongNames.Field]
    package let lyrics: Lyrics?

    package init(song: Song, edited: [SongNames.Field], lyrics: Lyrics?) {
        self.song = song
        self.edited = edited
        self.lyrics = lyrics
    }

    package func encode(to encoder: any Encoder) throws {
        try song.adding(["start": song.span?.start.rounded(places: 3), "edited": edited, "lyrics": lyrics?.lines])
            .encode(to: encoder)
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

/// A song has an index of each grain. Every search reads all the coarse ones, and the fine ones of the likelier songs.
package enum SongGrain: Int, CaseIterable, Sendable {
    /// The raw value is how many steps of the song's map make one of the index. More than two blur quick notes.
    case coarse = 4
    case fine = 2
}
