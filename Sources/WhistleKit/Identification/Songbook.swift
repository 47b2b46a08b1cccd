import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore

/// Every song, written tune and solved whistle that one person may match against. It holds no lock on the store.
struct Songbook: Sendable {
    private let member: FileMember
    private let library: MelodyLibrary
    private let music: SongMatcher

    /// Ranks songs for `melody`. The whistle that it came from, if any, is never among them.
    func identify(_ melody: Melody, from whistle: Whistle.ID? = nil, limit: Int) throws -> Identification {
        let opinion: Opinion = try opinion(on: melody, from: whistle, limit: limit).merged(
            with: music.opinion(on: melody))
        return Identification(isConfident: opinion.isConfident, matches: opinion.candidates.prefix(limit).map(\.match))
    }

    /// What the written tunes and solved whistles say.
    private func opinion(on melody: Melody, from whistle: Whistle.ID?, limit: Int) throws -> Opinion {
        var titles: [MelodyLibrary.Entry: String] = [:]
        func title(of entry: MelodyLibrary.Entry) throws -> String? {
            if titles[entry] == nil { titles[entry] = try member.title(of: entry) }
            return titles[entry]
        }
        let ranking: Ranking = try library.identify(
            melody, limit: limit, excluding: whistle.map { .whistle($0.rawValue) }
        ) {
            try title(of: $0)?.songKey ?? Self.ownKey(of: $0)
        }
        let matches: [Opinion.Candidate] = try ranking.matches.compactMap { ranked in
            try title(of: ranked.entry).map { Opinion.Candidate(Match(title: $0, ranked), strength: ranked.strength) }
        }
        // A match that was deleted meanwhile must not pass its confidence on to the next.
        return Opinion(candidates: matches, isConfident: ranking.isConfident && matches.count == ranking.matches.count)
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
        music = try SongMatcher(in: member.store)
        guard !library.isEmpty || !music.isEmpty else { throw WhistleError.emptyLibrary }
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
