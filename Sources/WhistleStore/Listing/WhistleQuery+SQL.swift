import WhistleCore
import WhistleModel

extension WhistleQuery {
    /// The filters, as conditions on the whistle `w`.
    func conditions(for viewer: PersonName) -> [SQL] {
        let filters: [SQL?] = [
            genreCondition,
            isSolved.map(SQL.isSolved),
            since.map { "w.created >= \($0)" },
            until.map { "w.created <= \($0)" },
            recordedSince.map { "w.recorded >= \($0)" },
            recordedUntil.map { "w.recorded <= \($0)" },
        ]
        let authors: [PersonName] = authors + (isMine ? [viewer] : [])
        return filters.compactMap { $0 } + authors.map { "w.author_id = \(SQL.id(of: $0))" }
            + (search?.words ?? []).map { .mentions($0, for: viewer) }
    }

    private var genreCondition: SQL? {
        let ids: [SQL] = Set(genres.map(\.key)).sorted().map { "(SELECT id FROM genre WHERE key = \($0))" }
        return switch ids.count {
        case 0: nil
        case 1: "w.genre_id = \(ids[0])"
        default: "w.genre_id IN (\(ids.joined(by: ", ")))"
        }
    }
}

extension SQL {
    static func isSolved(_ solved: Bool) -> SQL { solved ? "w.solution_title IS NOT NULL" : "w.solution_title IS NULL" }
}
