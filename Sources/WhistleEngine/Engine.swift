import WhistleModel

/// Names a query from a library: matchers propose and score items, the items are grouped into answers, and the fusion
/// gives each answer its probability.
///
///     let identification = try Engine(library).identify(Query(melody: melody), limit: 10)
package struct Engine: Sendable {
    /// One for each kind of evidence. A new one takes effect with the next refit of the weights.
    private static let matchers: [any Matcher.Type] = [
        TuneMatcher.self,
        SongMatcher.self,
        RecordingMatcher.self,
        WordMatcher.self,
    ]

    package let library: any Library
    package let fusion: Fusion

    package init(_ library: any Library, fusion: Fusion = .fitted) {
        self.library = library
        self.fusion = fusion
    }

    /// The likeliest songs, best first. Only what a matcher proposed is ranked, so a large limit gives a few dozen.
    package func identify(_ query: Query, limit: Int) throws -> Identification {
        try fusion.identification(of: answers(to: query), limit: limit)
    }

    /// All that the matchers found, before it is weighed.
    package func answers(to query: Query) throws -> [Answer] {
        let evidence: [Evidence] = try evidence(for: query)
        return try Answer.group(evidence, names: library.names(of: evidence.compactMap(\.item).withoutRepeats))
            .filter { !query.rejected.contains(where: $0.isCalled) }
    }

    func evidence(for query: Query) throws -> [Evidence] {
        let matchers: [any Matcher] = try Self.matchers.compactMap { try $0.init(for: query, in: library) }
        let items: [Item] = matchers.flatMap(\.proposals).withoutRepeats
        return try matchers.flatMap { try $0.evidence(on: items) }
    }
}

/// What is asked: the clues that a person brought, each heard once.
package struct Query: Sendable {
    /// What the answer is wanted for.
    package enum Purpose: String, Sendable {
        case identify
        /// Only a clear match is worth the wait.
        case hint
        /// Any number of whistles may hold the tune.
        case similar
        /// The same, for each whistle of a whole store.
        case neighbours
    }

    package var melody: Melody?
    /// Its spectrum, if it may be a played record.
    package internal(set) var played: PlayedSound?
    package var words: String?
    /// What it is known not to be.
    package var rejected: [Name] = []
    package var purpose: Purpose
    /// The whistle that it came from, which is no answer to itself.
    package var origin: Whistle.ID?

    package init(melody: Melody?, for purpose: Purpose = .identify, from origin: Whistle.ID? = nil) {
        self.melody = melody
        self.purpose = purpose
        self.origin = origin
    }
}

/// One thing in a library that a query may be.
package enum Item: Hashable, Sendable, Codable {
    case song(Song.ID)
    case tune(Tune.ID)
    case whistle(Whistle.ID)
}

/// What queries are compared with. It only gives values, and any thread may ask for them.
///
/// Ten thousand songs would not fit in memory, so their bytes are asked for a few at a time.
package protocol Library: Sendable {
    var lines: LineLibrary { get }
    var songs: [Song.ID] { get }

    /// Lends the bytes of `SongMap.indexes` for each song that is still there, in order.
    func readIndexes(of songs: ArraySlice<Song.ID>, grain: SongGrain, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void)
        throws
    /// The same for the bytes of their fingerprints.
    func readFingerprints(of songs: ArraySlice<Song.ID>, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void) throws
    func map(of song: Song.ID) throws -> SongMap?
    /// Hands over every title, comment and lyric, folded. An item may have several.
    func readTexts(_ body: (Item, String) -> Void) throws
    /// An item's lyrics or comments, as they were written.
    func words(of item: Item) throws -> [Lyrics.Line]
    /// An item that has gone has none.
    func names(of items: [Item]) throws -> [Item: Name]
}

/// One way to compare a query with items. It decides nothing: the fusion weighs what it found.
protocol Matcher: SendableMetatype {
    /// Searches the whole library roughly. Nil if the query or the library has nothing for it.
    init?(for query: Query, in library: any Library) throws

    /// The items that deserve a closer look.
    var proposals: [Item] { get }

    /// Scores those of all the matchers' proposals that it can, strongest first.
    func evidence(on items: [Item]) throws -> [Evidence]
}

/// How well one item fits a query, by one matcher, in named measures that each have a fitted weight.
package struct Evidence: Sendable, Codable {
    /// Nil for a decoy: something made up, which shows what chance can do and is never an answer.
    package let item: Item?
    /// The matcher. What it found for other answers is the field that this is judged against.
    package let matcher: String
    /// Which weights apply.
    package let kind: String
    package var clue: Clue = .melody
    /// The matcher's own rough order: higher is better.
    package var strength: Float
    /// Measures that count by how far they are above the field's, as `strength` does.
    var overField: [String: Float] = [:]
    /// Measures that count as they are.
    var absolute: [String: Float] = [:]
    /// Whether the query has enough in it for an answer to be sure.
    var isSufficient: Bool = true
    /// Signs that the item is only a relative of the song. Tunebooks are full of those; other evidence has none.
    var doubts: [String: Float] = [:]
    /// Seconds into the item at which the query begins.
    package var at: Double = 0
    /// The words that fitted, and each time at which they are sung.
    var line: String?
    var times: [Double] = []
    /// What fitted, by which copies are known.
    var passage: Passage?

    enum Passage: Sendable {
        case line(LineMatch)
        case song([SongPassage])
        case played(PlayedPassage)
    }

    private enum CodingKeys: CodingKey {
        case item, matcher, kind, clue, strength, overField, absolute, isSufficient, doubts, at, times
    }
}
