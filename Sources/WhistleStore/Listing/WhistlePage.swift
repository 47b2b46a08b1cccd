import WhistleCore
import WhistleModel

extension Database {
    package func page(of query: WhistleQuery, after: String?, limit: Int, for viewer: PersonName) throws -> WhistlePage
    {
        let cursors: Cursors = Cursors(of: query, for: viewer)
        let (source, rest): (SQL, SQL) = try selection(
            query, after: after.map(cursors.position), limit: min(limit, .max - 1) + 1, for: viewer)
        // A sort reads every whistle that matches, and should do so without joining names to each.
        var found: [Whistle] =
            query.order.isIndexed
            ? try whistles(from: source, where: rest) : try whistles(ids(from: source, where: rest), for: viewer)
        guard found.count > limit else { return WhistlePage(whistles: found, next: nil) }
        found.removeLast()
        let position: [[SQLValue]] = try rows(
            "SELECT \(query.order.columns) FROM whistle w WHERE w.id = \(found.last?.id)", as: \.values)
        return WhistlePage(whistles: found, next: position.first.map(cursors.cursor))
    }

    /// The ids of all the whistles that match and exist for `viewer`, in order.
    package func whistleIDs(_ query: WhistleQuery, after: String?, for viewer: PersonName) throws -> [Whistle.ID] {
        let (source, rest): (SQL, SQL) = try selection(
            query, after: after.map(Cursors(of: query, for: viewer).position), limit: -1, for: viewer)
        return try ids(from: source, where: rest)
    }

    private func ids(from source: SQL, where rest: SQL) throws -> [Whistle.ID] {
        try values("SELECT w.id FROM \(source) WHERE \(rest)")
    }

    /// What follows FROM, and what follows WHERE.
    private func selection(_ query: WhistleQuery, after position: [SQLValue]?, limit: Int, for viewer: PersonName)
        throws -> (source: SQL, rest: SQL)
    {
        let conditions: [SQL] =
            [.isVisible(to: viewer)] + query.conditions(for: viewer)
            + (position.map { [query.order.follows($0)] } ?? [])
        return (
            try query.search.flatMap { words in try readingPagesOnce { try candidates(for: words) } }.map(SQL.whistles)
                ?? "whistle w",
            "\(conditions.joined(by: " AND ")) ORDER BY \(query.order.clause) LIMIT \(limit)"
        )
    }
}
