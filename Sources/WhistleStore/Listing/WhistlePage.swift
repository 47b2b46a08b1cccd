import WhistleCore
import WhistleModel

/// The whistles that a query asks for, in terms of SQL.
private struct Listing {
    let order: WhistleOrder
    /// On the whistle `w`.
    let condition: SQL
    /// Whistles among which are all that match, if the search index could tell.
    let candidates: [Whistle.ID]?

    var source: SQL { candidates.map(SQL.whistles) ?? "whistle w" }

    /// What follows WHERE.
    func first(_ limit: Int) -> SQL { "\(condition) ORDER BY \(order.clause) LIMIT \(limit)" }
}

extension Database {
    /// Twice the server's longest page. To merge the slices of a longer one would cost more than the query.
    private static let longestSlicedPage: Int = 1_000

    package func page(of query: WhistleQuery, after: String?, limit: Int, for viewer: PersonName) throws -> WhistlePage
    {
        let cursors: Cursors = Cursors(of: query, for: viewer)
        let listing: Listing = try listing(of: query, after: after.map(cursors.position), for: viewer)
        let count: Int = min(limit, .max - 1) + 1
        func inOneRead() throws -> [Whistle] {
            // A sort reads every whistle that matches, and should do so without joining names to each.
            try query.order.isIndexed
                ? whistles(from: listing.source, where: listing.first(count))
                : whistles(ids(from: listing.source, where: listing.first(count)), for: viewer)
        }
        try pause()
        var found: [Whistle] =
            try count > Self.longestSlicedPage
            ? inOneRead() : unlessSlow(inOneRead) ?? inSlices(first: count, of: listing, for: viewer)
        guard found.count > limit else { return WhistlePage(whistles: found, next: nil) }
        found.removeLast()
        return WhistlePage(whistles: found, next: try position(of: found.last?.id, in: query.order).map(cursors.cursor))
    }

    /// The ids of all the whistles that match and exist for `viewer`, in order.
    package func whistleIDs(_ query: WhistleQuery, after: String?, for viewer: PersonName) throws -> [Whistle.ID] {
        let position: [SQLValue]? = try after.map(Cursors(of: query, for: viewer).position)
        let listing: Listing = try listing(of: query, after: position, for: viewer)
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

    private func listing(of query: WhistleQuery, after position: [SQLValue]?, for viewer: PersonName) throws -> Listing
    {
        let conditions: [SQL] =
            [.isVisible(to: viewer)] + query.conditions(for: viewer)
            + (position.map { [query.order.follows($0)] } ?? [])
        return Listing(
            order: query.order, condition: conditions.joined(by: " AND "),
            candidates: try query.search.flatMap { words in try readingPagesOnce { try candidates(for: words) } })
    }
}
