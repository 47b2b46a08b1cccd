import WhistleCore

/// Which whistles to list, and in what order. The filters are joined by AND.
package struct WhistleQuery: Sendable {
    /// Any of these; all genres when it is empty.
    package var genres: [GenreName] = []
    package var isSolved: Bool?
    /// All of these, so two different names match nothing.
    package var authors: [PersonName] = []
    package var search: SearchWords?
    package var since: TypedDate?
    package var until: TypedDate?
    package var recordedSince: TypedDate?
    package var recordedUntil: TypedDate?
    package var order: WhistleOrder = .newestFirst

    package init() {}

    package var isFiltered: Bool { !conditions.isEmpty }

    /// Whether it sorts or filters by when the sound was made.
    package var isAboutRecorded: Bool {
        order.terms.first?.key == .recorded || recordedSince != nil || recordedUntil != nil
    }

    /// The filters, as conditions on the whistle `w`.
    var conditions: [SQL] {
        let keys: [SQL] = Set(genres.map(\.key)).sorted().map { "(SELECT id FROM genre WHERE key = \($0))" }
        let filters: [SQL?] = [
            keys.isEmpty
                ? nil : keys.count == 1 ? "w.genre_id = \(keys[0])" : "w.genre_id IN (\(keys.joined(by: ", ")))",
            isSolved.map(SQL.isSolved),
            since.map { "w.created >= \($0.first)" },
            until.map { "w.created <= \($0.last)" },
            recordedSince.map { "w.recorded >= \($0.first)" },
            recordedUntil.map { "w.recorded <= \($0.last)" },
        ]
        return filters.compactMap { $0 } + authors.map { "w.author_id = \(SQL.id(of: $0))" }
            + (search?.words ?? []).map(SQL.mentions)
    }
}

extension SQL {
    static func isSolved(_ solved: Bool) -> SQL { solved ? "w.solution_title IS NOT NULL" : "w.solution_title IS NULL" }
}
