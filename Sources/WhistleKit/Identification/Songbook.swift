import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleNotation
import WhistleStore

/// Every written tune and solved whistle that one person may match against, in memory. It holds no lock on the store.
struct Songbook: Sendable {
    private let member: FileMember
    private let library: MelodyLibrary

    /// Ranks songs for `melody`. The whistle that it came from, if any, is never among them.
    func identify(_ melody: Melody, from whistle: Whistle.ID? = nil, limit: Int) throws -> Identification {
        var titles: [MelodyLibrary.Entry: String] = [:]
        func title(of entry: MelodyLibrary.Entry) throws -> String? {
            if titles[entry] == nil { titles[entry] = try member.title(of: entry) }
            return titles[entry]
        }
        let ranking: Ranking = try library.identify(
            melody, limit: limit, excluding: whistle.map { .whistle($0.rawValue) }
        ) {
            try title(of: $0).flatMap(Self.songKey) ?? Self.ownKey(of: $0)
        }
        let matches: [Match] = try ranking.matches.compactMap { ranked in
            try title(of: ranked.entry).map { Match(title: $0, ranked) }
        }
        // A match that was deleted meanwhile must not pass its confidence on to the next.
        return Identification(
            isConfident: ranking.isConfident && matches.count == ranking.matches.count, matches: matches)
    }

    /// What entries of one song share; nil for a title such as "Reel", which many songs have.
    private static func songKey(_ title: String) -> String? {
        let letters: String = title.foldedLetters
        return letters.isEmpty || TuneTitle.isGeneric(title) ? nil : letters
    }

    /// No song's key has a space.
    private static func ownKey(of entry: MelodyLibrary.Entry) -> String {
        switch entry {
        case .tune(let id): "tune \(id)"
        case .whistle(let id): "whistle \(id)"
        }
    }

    /// Loads it, computing in memory what is not stored. Refuses an empty one.
    init(of member: FileMember) throws {
        var library: MelodyLibrary = MelodyLibrary()
        let (tunes, whistles): ([Tune.ID], [UnheardWhistle]) = try member.store.read { database in
            let tunes: [Tune.ID] = try database.forEachTuneIndex(method: MelodyMethod.indexing) {
                library.add(.tune($0.rawValue), encoded: $1)
            }
            return (tunes, try library.addWhistles(solved: true, for: member.person, limit: nil, from: database))
        }
        for id in tunes {
            guard let score = try? member.store.read({ try $0.score(of: id) }) else { continue }
            TuneIndex.encode(score).withUnsafeBytes { library.add(.tune(id.rawValue), encoded: $0) }
        }
        library.add(whistles) { try member.file.melodies.melody(of: $0, .opening) }
        guard !library.isEmpty else { throw WhistleError.emptyLibrary }
        self.member = member
        self.library = library
    }
}

extension FileMember {
    fileprivate func title(of entry: MelodyLibrary.Entry) throws -> String? {
        try store.read { database in
            switch entry {
            case .tune(let id): try database.tune(Tune.ID(id))?.title
            case .whistle(let id): try database.whistle(Whistle.ID(id), for: person)?.solution?.title
            }
        }
    }
}

extension Match {
    fileprivate init(title: String, _ ranked: RankedMatch) {
        switch ranked.entry {
        case .tune(let id):
            self.init(title: title, score: ranked.score, tuneID: .init(id), whistleID: nil, at: ranked.at)
        case .whistle(let id):
            self.init(title: title, score: ranked.score, tuneID: nil, whistleID: .init(id), at: ranked.at)
        }
    }
}
