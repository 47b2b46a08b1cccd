import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// The tunes that were in the store before an import, by their file, so that a file added again mends them.
///
/// A file gives its tunes in the same order each time, so only the next few of those that it gave before are compared.
struct EarlierTunes {
    enum Outcome {
        case added
        case mended
        case known
    }

    private enum Key: Hashable {
        case origin(FilePath)
        /// A file's name from release 1, or nil for the starter book.
        case source(String?)
    }

    /// How many tunes in a row may have left a book, or now fail.
    private static let lookahead: Int = 16

    /// The ids not yet met again, in order. A key's hash stands for it, to save memory; notes decide in the end.
    private var waiting: [Int: ArraySlice<Tune.ID>] = [:]

    init(in database: Database) throws {
        try database.forEachTuneOrigin { id, origin, source in
            waiting[(origin.map(Key.origin) ?? .source(source)).hashValue, default: []].append(id)
        }
    }

    mutating func save(_ new: NewTune, in database: Database) throws -> Outcome {
        let samePath: Int? = new.origin.map { Key.origin($0).hashValue }
        let sameName: Int = Key.source(new.source).hashValue
        if let id = try database.tune(equalTo: new) {
            if let samePath { pass(id, under: samePath) }
            if pass(id, under: sameName) { try database.update(id, to: new) }
            return .known
        }
        for case let key? in [samePath, sameName] {
            for id in waiting[key]?.prefix(Self.lookahead) ?? [] {
                guard let notes = try database.notes(of: id) else { continue }
                let isSame: Bool = try notes == new.notes || (key == sameName && isReading(of: new, id, in: database))
                guard isSame else { continue }
                pass(id, under: key)
                // The stored title may have been read in the right charset.
                if new.isTitleDoubtful { return .known }
                try database.update(id, to: new)
                return .mended
            }
        }
        try database.insert(new)
        return .added
    }

    /// Moves past `id`, if it is waiting under `key`.
    @discardableResult
    private mutating func pass(_ id: Tune.ID, under key: Int) -> Bool {
        guard let ids = waiting[key], let last = ids.last, id <= last else { return false }
        let rest: ArraySlice<Tune.ID> = ids.drop { $0 < id }
        guard rest.first == id else { return false }
        waiting[key] = rest.dropFirst()
        return true
    }

    private func isReading(of new: NewTune, _ id: Tune.ID, in database: Database) throws -> Bool {
        try database.score(of: id)?.isEarlierReading(of: Score(title: new.title, encodedLines: new.notes)) == true
    }
}

extension Score {
    /// Whether release 1 could have read this from the file that now gives `other`.
    ///
    /// Of MIDI it kept other lines, or more of the left hand. In ABC it did not follow jumps, which can change the tempo.
    func isEarlierReading(of other: Score) -> Bool {
        let opensAlike: Bool = melody.prefix(8).map(\.pitch) == other.melody.prefix(8).map(\.pitch)
        if title == other.title && opensAlike { return true }
        let mine: Set<SIMD2<Double>> = onsets
        let theirs: Set<SIMD2<Double>> = other.onsets
        return !mine.isEmpty && 5 * mine.intersection(theirs).count >= 4 * min(mine.count, theirs.count)
    }

    /// The pitch and the millisecond of every note.
    private var onsets: Set<SIMD2<Double>> {
        Set(lines.joined().map { SIMD2(Double($0.pitch), ($0.start * 1000).rounded()) })
    }
}
