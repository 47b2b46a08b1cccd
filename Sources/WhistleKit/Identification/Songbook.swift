import WhistleEngine
import WhistleModel
import WhistleStore

/// Every song, written tune and solved whistle that one person may match against. It holds no lock on the store.
struct Songbook: Sendable {
    private let member: FileMember
    private let library: MelodyLibrary
    private let music: SongMatcher

    /// Ranks songs for `melody`. The whistle that it came from, if any, is never among them.
    ///
    /// A quick search finds only a clear match among many tunes.
    func opinion(on melody: Melody, from whistle: Whistle.ID?, limit: Int, isQuick: Bool = false) throws -> Opinion {
        try lineOpinion(on: melody, from: whistle, limit: limit, isQuick: isQuick)
            .merged(with: music.opinion(on: melody)).prefix(limit)
    }

    /// What the written tunes and solved whistles say.
    private func lineOpinion(on melody: Melody, from whistle: Whistle.ID?, limit: Int, isQuick: Bool) throws -> Opinion
    {
        var titles: [MelodyLibrary.Entry: String] = [:]
        let ranking: Ranking = try library.identify(
            melody, limit: limit, excluding: whistle.map { .whistle($0.rawValue) }, isQuick: isQuick
        ) { entries in
            titles = try member.titles(of: entries)
            return titles.mapValues(Naming.init(title:))
        }
        let candidates: [Opinion.Candidate] = ranking.matches.compactMap { ranked in
            Match(ranked, titles: titles).map { Opinion.Candidate($0, strength: ranked.strength) }
        }
        return Opinion(candidates: candidates, isConfident: ranking.isConfident)
    }

    /// Loads it, computing in memory what is not stored. Refuses an empty one.
    init(of member: FileMember, for use: OutlineCache.Use = .searches) throws {
        var library: MelodyLibrary = try member.file.outlines.library(in: member.file, for: use)
        let unheard: [UnheardWhistle] = try member.store.read {
            try $0.forEachMelody(
                solved: true, except: nil, for: member.person, method: MelodyMethod.hearing, limit: nil
            ) { library.add(.whistle($0.rawValue), encoded: $1) }
        }
        unheard.forEachMelody(heardBy: member.file.melodies.hear) { library.add(.whistle($0.rawValue), encoded: $1) }
        music = try SongMatcher(in: member.store)
        guard !library.isEmpty || !music.isEmpty else { throw WhistleError.emptyLibrary }
        self.member = member
        self.library = library
    }
}

extension FileMember {
    /// An entry that was deleted or unsolved meanwhile has none.
    fileprivate func titles(of entries: [MelodyLibrary.Entry]) throws -> [MelodyLibrary.Entry: String] {
        try store.read { database in
            try entries.reduce(into: [:]) { titles, entry in
                titles[entry] =
                    switch entry {
                    case .tune(let id): try database.tune(Tune.ID(id))?.title
                    case .whistle(let id): try database.whistle(Whistle.ID(id), for: person)?.solution?.title
                    }
            }
        }
    }
}

extension Match {
    fileprivate init?(_ ranked: RankedMatch, titles: [MelodyLibrary.Entry: String]) {
        guard let title = titles[ranked.entry] else { return nil }
        switch ranked.entry {
        case .tune(let id):
            self.init(title: title, score: ranked.score, tuneID: .init(id), whistleID: nil, at: ranked.at)
        case .whistle(let id):
            self.init(title: title, score: ranked.score, tuneID: nil, whistleID: .init(id), at: ranked.at)
        }
        others = ranked.others.compactMap { Match($0, titles: titles) }
    }
}
