import WhistleEngine
import WhistleModel
import WhistleStore

/// The songs, tunes and whistles of a store that one person may match against. It holds no lock between its reads.
package struct StoreLibrary: Library {
    package private(set) var lines: LineLibrary = LineLibrary()
    package private(set) var songs: [Song.ID] = []
    private let member: FileMember

    /// Every song, tune and solved whistle, with what is not stored computed in memory. Refuses an empty library.
    ///
    /// Only songs have an artist and a year, so a filter leaves nothing else.
    package init(of member: FileMember, filter: SongFilter = .everything) throws {
        guard filter != .everything else {
            try self.init(of: member, for: .searches)
            return
        }
        self.init(LineLibrary(), of: member)
        songs = try member.store.read { try $0.songIDs(passing: filter) }
        let asked: [String] = [filter.artist.map { _ in "by that artist" }, filter.years.map { _ in "from that time" }]
            .compactMap { $0 }
        guard !songs.isEmpty else { throw WhistleError(.emptyLibrary, "no song is \(asked.listed(with: "and"))") }
    }

    init(of member: FileMember, for use: OutlineCache.Use) throws {
        var lines: LineLibrary = try member.file.outlines.library(in: member.file, for: use)
        try member.forEachMelody(solved: true) { lines.add(whistle: $0, melody: $1) }
        self.init(lines, of: member)
        songs = try member.store.read { try $0.songIDs() }
        guard !lines.isEmpty || !songs.isEmpty else { throw WhistleError.emptyLibrary }
    }

    /// Only these lines.
    package init(_ lines: LineLibrary, of member: FileMember) {
        self.member = member
        self.lines = lines
    }

    package func readIndexes(
        of songs: ArraySlice<Song.ID>, grain: SongGrain, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void
    ) throws {
        var outdated: [Song.ID] = []
        try member.store.read {
            try $0.forEachIndex(of: songs, grain: grain, method: SongMethod.indexing) { song, index in
                if let index { body(song, index) } else { outdated.append(song) }
            }
        }
        guard !outdated.isEmpty else { return }
        let renewed: [(song: Song.ID, indexes: [SongGrain: Analysis])] = try outdated.compactMap { song in
            try map(of: song).map { (song, $0.storedIndexes) }
        }
        for (song, indexes) in renewed { indexes[grain]?.data?.withUnsafeBytes { body(song, $0) } }
        // Making an index costs far more than sweeping it, so it is kept if the store can be written at once.
        try? member.file.impatientStore.write {
            for (song, indexes) in renewed { try $0.setIndexes(indexes, of: song) }
        }
    }

    package func readFingerprints(of songs: ArraySlice<Song.ID>, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void)
        throws
    {
        try member.store.read { try $0.forEachFingerprint(of: songs, body) }
    }

    package func readTexts(_ body: (Item, String) -> Void) throws {
        let wanted = Set(songs)
        try member.store.read { try $0.forEachSongText { if wanted.contains($0) { body(.song($0), $1) } } }
        guard !lines.isEmpty else { return }
        try member.store.read { try $0.forEachTuneTitle { body(.tune($0), $1.folded) } }
        try member.store.read { try $0.forEachTuneLyrics { body(.tune($0), $1.text.folded) } }
        try member.store.read { try $0.forEachSolvedText(for: member.person) { body(.whistle($0), $1.folded) } }
    }

    package func words(of item: Item) throws -> [Lyrics.Line] {
        try member.store.read { database in
            switch item {
            case .song(let id): try database.lyrics(of: id)?.lines ?? []
            case .tune(let id): try database.lyrics(ofTune: id)?.lines ?? []
            case .whistle(let id):
                try database.whistle(id, for: member.person)?.comments.split(whereSeparator: \.isNewline)
                    .map { Lyrics.Line(String($0), time: nil) } ?? []
            }
        }
    }

    package func map(of song: Song.ID) throws -> SongMap? { try member.store.map(of: song) }

    package func names(of items: [Item]) throws -> [Item: Name] {
        try member.store.read { database in
            try items.reduce(into: [:]) { names, item in
                names[item] =
                    switch item {
                    case .song(let id): try database.song(id).map(Name.init)
                    case .tune(let id): try database.tune(id).map { Name(title: $0.title) }
                    case .whistle(let id):
                        try database.whistle(id, for: member.person)?.solution.map { Name(title: $0.title) }
                    }
            }
        }
    }
}
