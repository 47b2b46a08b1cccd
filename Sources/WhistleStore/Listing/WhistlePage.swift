import WhistleModel
import WhistleSystem

/// The whistles that a query asks for, in terms of SQL.
private struct Listing {
    let order: WhistleOrder
    /// On the whistle `w`.
    let condition: SQL
    /// Whistles among which are all that match, if the search index could tell.
    let candidates: [Whistle.ID]?
    let cursors: Cursors

    var source: SQL { candidates.map(SQL.whistles) ?? "whistle w" }

    /// What follows WHERE.
    func first(_ limit: Int) -> SQL { "\(condition) ORDER BY \(order.clause) LIMIT \(limit)" }
}

extension Database {
    /// Twice the server's longest page. To merge the slices of a longer one would cost more than the query.
    private static let longestSlicedPage: Int = 1_000

    package func page(of query: WhistleQuery, after: String?, limit: Int, for viewer: PersonName) throws -> WhistlePage
    {
        let listing: Listing = try listing(of: query, after: after, for: viewer)
        let count: Int = min(limit, .max - 1) + 1
        func inOneRead() throws -> [Whistle] {
            // A sort reads every whistle that matches, and should do so without joining names to each.
            try listing.order.isIndexed
                ? whistles(from: listing.source, where: listing.first(count), for: viewer)
                : whistles(ids(from: listing.source, where: listing.first(count)), for: viewer)
        }
        try pause()
        var found: [Whistle] =
            try count > Self.longestSlicedPage
            ? inOneRead() : unlessSlow(inOneRead) ?? inSlices(first: count, of: listing, for: viewer)
        guard found.count > limit else { return WhistlePage(whistles: found, next: nil) }
        found.removeLast()
        let last: [SQLValue]? = try position(of: found.last?.id, in: listing.order)
        return WhistlePage(whistles: found, next: last.map(listing.cursors.cursor))
    }

    /// The ids of all the whistles that match and exist for `viewer`, in order.
    package func whistleIDs(_ query: WhistleQuery, after: String?, for viewer: PersonName) throws -> [Whistle.ID] {
        let listing: Listing = try listing(of: query, after: after, for: viewer)
        return try ids(from: listing.source, where: listing.first(-1))
    }

    /// Goes through the table, and keeps the best so far. Once they fill the page, the last of them rules most others
    /// out before their text is searched.
    private func inSlices(first count: Int, of listing: Listing, for viewer: PersonName) throws -> [Whistle] {
        var best: [Whistle.ID] = []
        var cutoff: SQL?
        try forEachSlice(of: "whistle", descending: listing.order.terms.last?.descends == true) { slice in
            let source: SQL =
                listing.candidates.map { .whistles($0.filter { slice.contains($0.rawValue) }) }
                ?? "(SELECT * FROM whistle NOT INDEXED WHERE id \(SQL.between(slice))) w"
            let better: [Whistle.ID] = try ids(from: source, where: "\(cutoff ?? "TRUE") AND \(listing.first(count))")
            guard !better.isEmpty else { return }
            best = try ids(
                from: .whistles(best + better), where: "TRUE ORDER BY \(listing.order.clause) LIMIT \(count)")
            guard best.count == count else { return }
            cutoff = try position(of: best.last, in: listing.order).map(listing.order.reversed.follows)
        }
        let found: [Whistle] = try whistles(best, for: viewer)
        // One that went meanwhile would make this page look like the last.
        return try cutoff != nil && found.count < count ? inSlices(first: count, of: listing, for: viewer) : found
    }

    private func position(of id: Whistle.ID?, in order: WhistleOrder) throws -> [SQLValue]? {
        try rows("SELECT \(order.columns) FROM whistle w WHERE w.id = \(id)", as: \.values).first
    }

    private func ids(from source: SQL, where rest: SQL) throws -> [Whistle.ID] {
        try values("SELECT w.id FROM \(source) WHERE \(rest)")
    }

    private func listing(of query: WhistleQuery, after cursor: String?, for viewer: PersonName) throws -> Listing {
        // An order, and its cursors, would give away the dates that `viewer` gets as null.
        let order: WhistleOrder = viewer.seesFileFacts ? query.order : query.order.ignoring(.recorded)
        let filters: [SQL] = query.conditions(for: viewer)
        let cursors = Cursors(of: filters, in: order)
        let start: [SQL] = try cursor.map { [order.follows(try cursors.position(of: $0))] } ?? []
        return Listing(
            order: order, condition: ([.isVisible(to: viewer)] + filters + start).joined(by: " AND "),
            candidates: try query.search.flatMap { words in try readingPagesOnce { try candidates(for: words) } },
            cursors: cursors)
    }
}

extension WhistleQuery {
    /// The filters, as conditions on the whistle `w`.
    func conditions(for viewer: PersonName) -> [SQL] {
        let filters: [SQL?] = [
            genreCondition,
            isSolved.map(SQL.isSolved),
            since.map { "w.created >= \($0)" },
            until.map { "w.created <= \($0)" },
            recordedSince.map { viewer.seesFileFacts ? "w.recorded >= \($0)" : "FALSE" },
            recordedUntil.map { viewer.seesFileFacts ? "w.recorded <= \($0)" : "FALSE" },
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

extension WhistleOrder {
    /// Whether an index has the whistles in this order already.
    var isIndexed: Bool { terms.map(\.key) == [.created, nil] }

    var columns: SQL { terms.map(\.expression).joined(by: ", ") }

    var clause: SQL { terms.map { $0.descends ? "\($0.expression) DESC" : $0.expression }.joined(by: ", ") }

    /// Whether the whistle `w` comes after the one whose `columns` were `position`.
    func follows(_ position: [SQLValue]) -> SQL {
        // "a <= 1 AND (a < 1 OR …)" says the same as "a < 1 OR a = 1 AND …", and lets an index find the start.
        zip(terms, position).reversed().reduce("FALSE") { rest, pair in
            let term: Term = pair.0
            let value: SQLValue = pair.1
            let beyond: SQL = term.descends ? "<" : ">"
            return "(\(term.expression) \(beyond)= \(value) AND (\(term.expression) \(beyond) \(value) OR \(rest)))"
        }
    }
}

extension WhistleOrder.Term {
    fileprivate var expression: SQL {
        switch key {
        case nil: "w.id"
        case .created: "w.created"
        // An unknown date counts as the earliest.
        case .recorded: "ifnull(w.recorded, -9223372036854775807)"
        case .genre: "(SELECT key FROM genre WHERE id = w.genre_id)"
        case .author: "(SELECT key FROM person WHERE id = w.author_id)"
        case .duration: "w.duration"
        case .suggestionCount: "w.suggestion_count"
        }
    }
}

/// The cursors of one query. A cursor is the sort values of the last whistle of a page, sealed to the query.
///
/// As text it is the seal and the values, joined by dots: `9f3a61c2.i1767225600.i42`.
struct Cursors {
    private let seal: String
    private let valueCount: Int

    init(of filters: [SQL], in order: WhistleOrder) {
        let sql: SQL = (filters + [order.clause]).joined(by: ";")
        let text: String = sql.text + sql.bindings.map(Self.encode).joined(separator: ".")
        // FNV-1a. The seal guards against a slip, not a forger, who could only see what they may see anyway.
        seal = String(text.utf8.reduce(0x811C_9DC5 as UInt32) { ($0 ^ UInt32($1)) &* 0x0100_0193 }, radix: 16)
        valueCount = order.terms.count
    }

    func cursor(at position: [SQLValue]) -> String { ([seal] + position.map(Self.encode)).joined(separator: ".") }

    func position(of cursor: String) throws(WhistleError) -> [SQLValue] {
        let parts: [Substring] = cursor.utf8.split(separator: UInt8(ascii: ".")).map { Substring($0) }
        let position: [SQLValue] = parts.dropFirst().compactMap(Self.decode)
        let remedy: String = "Pass the cursor that the page before gave, with the same filters and order."
        guard position.count == parts.count - 1, position.count >= 2 else {
            throw .usage("\(cursor.quoted) is not a cursor", remedy: remedy)
        }
        guard parts[0] == seal, position.count == valueCount else {
            throw .usage("this cursor belongs to another query", remedy: remedy)
        }
        return position
    }

    private static func encode(_ value: SQLValue) -> String {
        switch value {
        case .integer(let number): "i\(number)"
        case .real(let number): "r\(String(number.bitPattern, radix: 16))"
        case .text(let text): "t\(text.utf8.hex)"
        case .null, .blob: "n"
        }
    }

    private static func decode(_ part: Substring) -> SQLValue? {
        let digits = String(part.dropFirst())
        return switch part.first {
        case "i": Int64(digits).map(SQLValue.integer)
        case "r": UInt64(digits, radix: 16).map { .real(Double(bitPattern: $0)) }
        case "t": [UInt8](hex: digits).map { .text(String(decoding: $0, as: UTF8.self)) }
        default: nil
        }
    }
}
