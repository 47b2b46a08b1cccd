/// A whistle with all that `show` prints.
package struct WhistleDetail: Sendable, JSONRepresentable {
    package let whistle: Whistle
    package let suggestions: [Suggestion]
    /// Peak levels from start to end, 0 to 255.
    package let waveform: [UInt8]

    package var json: JSON { whistle.json.adding(["suggestions": suggestions]) }
}

extension Whistler {
    package static let pageSize: Int = 50

    /// How many whistles `forEachBatch` reads under one lock.
    private static let batchSize: Int = 500

    package func page(of query: WhistleQuery, after cursor: String?, limit: Int) throws -> WhistlePage {
        guard limit > 0 else { throw WhistleError.usage("the limit must be at least 1") }
        return try store.read { database in
            for name in query.genres { _ = try genre(name, in: database) }
            return try database.page(of: query, after: cursor, limit: limit, for: person)
        }
    }

    /// Hands `body` every whistle that matches, in order and in batches, with no lock held while it runs.
    package func forEachBatch(of query: WhistleQuery, after cursor: String?, _ body: ([Whistle]) throws -> Void) throws
    {
        let ids: [Whistle.ID] = try store.read { database in
            for name in query.genres { _ = try genre(name, in: database) }
            return try database.whistleIDs(query, after: cursor, for: person)
        }
        for start in stride(from: 0, to: ids.count, by: Self.batchSize) {
            let batch: ArraySlice<Whistle.ID> = ids[start...].prefix(Self.batchSize)
            try body(store.read { try $0.whistles(batch, for: person) })
        }
    }

    package func detail(of id: Whistle.ID) throws -> WhistleDetail {
        try store.read { database in
            let whistle: Whistle = try whistle(id, in: database)
            return WhistleDetail(
                whistle: whistle, suggestions: try database.suggestions(on: whistle),
                waveform: try database.audio(whistle.audioID)?.waveform ?? [])
        }
    }

    /// The whistle's peak levels from start to end, 0 to 255.
    package func waveform(of whistle: Whistle) throws -> [UInt8] {
        try store.read { try $0.audio(whistle.audioID)?.waveform ?? [] }
    }

    package func statistics() throws -> Statistics { try store.read { try $0.statistics(for: person) } }
}
