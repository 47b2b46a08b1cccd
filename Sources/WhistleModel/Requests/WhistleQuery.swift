import WhistleCore

/// Which whistles to list, and in what order. The filters are joined by AND.
package struct WhistleQuery: Sendable {
    /// How many whistles or tunes a page holds, unless it is asked otherwise.
    package static let pageSize: Int = 50

    /// Any of these; all genres when it is empty.
    package var genres: [GenreName] = []
    package var isSolved: Bool?
    /// All of these, so two different names match nothing.
    package var authors: [PersonName] = []
    /// Only those of the person who asks.
    package var isMine: Bool = false
    package var search: SearchWords?
    package var since: Timestamp?
    package var until: Timestamp?
    package var recordedSince: Timestamp?
    package var recordedUntil: Timestamp?
    package var order: WhistleOrder = .newestFirst

    package init() {}

    /// Reads the filters under the names of the API. Unlike a form, `given` holds no empty value that means none.
    package init(_ given: Parameters) throws {
        func texts(_ name: String) -> [String] { given.pairs.filter { $0.name == name }.map(\.value) }
        func date(_ name: String) throws -> TypedDate? { try texts(name).last.map { try TypedDate($0) } }

        genres = try texts("genre").map { try GenreName($0) }
        isSolved = try given.flag("solved")
        authors = try texts("author").map { try PersonName($0) }
        isMine = try given.flag("mine") ?? false
        search = try given["search"].map { try SearchWords($0) }
        since = try date("since")?.first
        until = try date("until")?.last
        recordedSince = try date("recordedSince")?.first
        recordedUntil = try date("recordedUntil")?.last
        order = try texts("sort").last.map { try WhistleOrder($0) } ?? .newestFirst
        if try given.flag("reverse") == true { order = order.reversed }
    }

    /// What `init` reads back as this query, in any time zone.
    package var parameters: Parameters { filters + ["sort": order] }

    package var isFiltered: Bool { !filters.pairs.isEmpty }

    /// Whether it sorts or filters by when the sound was made.
    package var isAboutRecorded: Bool {
        let filtersByRecorded: Bool = recordedSince != nil || recordedUntil != nil
        return filtersByRecorded || order.terms.first?.key == .recorded
    }

    private var filters: Parameters {
        Parameters(pairs: genres.map { ("genre", $0.description) } + authors.map { ("author", $0.description) }) + [
            "solved": isSolved, "mine": isMine ? true : nil, "search": search?.text, "since": since, "until": until,
            "recordedSince": recordedSince, "recordedUntil": recordedUntil,
        ]
    }
}
