import WhistleCore

/// Some whistles of a list.
public struct WhistlePage: Equatable, Sendable {
    /// The whistles, in the list's order.
    public let whistles: [Whistle]
    /// The cursor for the next page; nil on the last.
    public let next: String?
}

extension WhistlePage: JSONRepresentable {
    package var json: JSON { .object(["whistles": whistles, "next": next]) }
}

extension Database {
    package func page(of query: WhistleQuery, after: String?, limit: Int, for viewer: PersonName) throws -> WhistlePage
    {
        let ids: [Whistle.ID] = try whistleIDs(query, after: after, limit: min(limit, .max - 1) + 1, for: viewer)
        let whistles: [Whistle] = try whistles(ids.prefix(limit), for: viewer)
        guard ids.count > limit, let last = whistles.last else { return WhistlePage(whistles: whistles, next: nil) }
        let cursor: Cursor? = try rows("SELECT \(query.order.columns) FROM whistle w WHERE w.id = \(last.id)") {
            Cursor(position: $0.values, in: query)
        }.first
        return WhistlePage(whistles: whistles, next: cursor?.description)
    }

    /// The ids of the whistles that match and exist for `viewer`, in order.
    package func whistleIDs(
        _ query: WhistleQuery, after: String?, limit: Int?, for viewer: PersonName
    ) throws -> [Whistle.ID] {
        var conditions: [SQL] = [.isVisible(to: viewer)] + query.conditions
        if let after { conditions.append(query.order.follows(try Cursor(after, in: query).position)) }
        let source: SQL = try query.search.flatMap(candidates).map(SQL.whistles) ?? "whistle w"
        return try values(
            """
            SELECT w.id FROM \(source) WHERE \(conditions.joined(by: " AND "))
            ORDER BY \(query.order.clause) LIMIT \(limit ?? -1)
            """)
    }
}
