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
    package init(_ given: QueryItems) throws {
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
    package var parameters: QueryItems { filters + ["sort": order] }

    package var isFiltered: Bool { !filters.pairs.isEmpty }

    /// Whether it sorts or filters by when the sound was made.
    package var isAboutRecorded: Bool {
        let filtersByRecorded: Bool = recordedSince != nil || recordedUntil != nil
        return filtersByRecorded || order.terms.first?.key == .recorded
    }

    private var filters: QueryItems {
        QueryItems(pairs: genres.map { ("genre", $0.description) } + authors.map { ("author", $0.description) }) + [
            "solved": isSolved, "mine": isMine ? true : nil, "search": search?.text, "since": since, "until": until,
            "recordedSince": recordedSince, "recordedUntil": recordedUntil,
        ]
    }
}

/// The order of a list. It is total: ties fall to the newer whistle, and then to the id.
package struct WhistleOrder: Equatable, Sendable, TextCodable {
    package enum Key: String, CaseIterable, Sendable {
        case created
        case recorded
        case genre
        case author
        case duration
        case suggestionCount

        var descendsByDefault: Bool { self != .genre && self != .author }
    }

    package struct Term: Equatable, Sendable {
        /// Nil stands for the id.
        package let key: Key?
        package let descends: Bool
    }

    package static let newestFirst: WhistleOrder = WhistleOrder(chosen: [])

    package private(set) var terms: [Term]

    /// Reads `genre,duration:asc`.
    package init(_ typed: String) throws(WhistleError) {
        var chosen: [Term] = []
        for word in typed.split(separator: ",", omittingEmptySubsequences: false) {
            let term: Term = try Self.term(String(word).trimmed)
            if !chosen.contains(where: { $0.key == term.key }) { chosen.append(term) }
        }
        self.init(chosen: chosen)
    }

    private init(chosen: [Term]) {
        terms = chosen
        let created: Term? = chosen.first { $0.key == .created }
        if created == nil { terms.append(Term(key: .created, descends: true)) }
        terms.append(Term(key: nil, descends: created?.descends ?? true))
    }

    /// The order as `init` reads it.
    package var description: String {
        terms.compactMap { term in term.key.map { "\($0.rawValue):\(term.descends ? "desc" : "asc")" } }
            .joined(separator: ",")
    }

    /// The order among whistles that do not differ in `key`.
    package func ignoring(_ key: Key) -> WhistleOrder {
        var order: WhistleOrder = self
        order.terms.removeAll { $0.key == key }
        return order
    }

    /// The same whistles, last first.
    package var reversed: WhistleOrder {
        var order: WhistleOrder = self
        order.terms = terms.map { Term(key: $0.key, descends: !$0.descends) }
        return order
    }

    private static func term(_ word: String) throws(WhistleError) -> Term {
        let parts: [String] = word.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(
            String.init)
        let names: [String] = Key.allCases.map(\.rawValue)
        guard let key = Key.allCases.first(where: { $0.rawValue.lowercased() == parts[0].lowercased() }) else {
            throw .usage("cannot sort by \(parts[0].quoted)", remedy: parts[0].hint(among: names))
        }
        switch parts.dropFirst().first?.lowercased() {
        case nil: return Term(key: key, descends: key.descendsByDefault)
        case "asc": return Term(key: key, descends: false)
        case "desc": return Term(key: key, descends: true)
        default: throw .usage("cannot sort by \(word.quoted)", remedy: "The direction is :asc or :desc.")
        }
    }
}
