import WhistleCore
import WhistleModel
import WhistleStore

extension FileMember {
    /// How many whistles `forEachBatch` reads under one lock.
    private static let batchSize: Int = 500

    package func page(of query: WhistleQuery, after cursor: String?, limit: Int) throws -> WhistlePage {
        try store.read { database in
            for name in query.genres { _ = try database.existingGenre(name) }
            return try database.page(of: query, after: cursor, limit: limit, for: person)
        }
    }

    package func forEachBatch(of query: WhistleQuery, after cursor: String?, _ body: ([Whistle]) throws -> Void) throws
    {
        let ids: [Whistle.ID] = try store.read { database in
            for name in query.genres { _ = try database.existingGenre(name) }
            return try database.whistleIDs(query, after: cursor, for: person)
        }
        for start in stride(from: 0, to: ids.count, by: Self.batchSize) {
            let batch: ArraySlice<Whistle.ID> = ids[start...].prefix(Self.batchSize)
            try body(store.read { try $0.whistles(batch, for: person) })
        }
    }

    package func whistle(_ id: Whistle.ID) throws -> Whistle { try store.read { try whistle(id, in: $0) } }

    package func detail(of id: Whistle.ID) throws -> WhistleDetail {
        try store.read { database in
            let whistle: Whistle = try whistle(id, in: database)
            let audio: StoredAudio? = try database.audio(ofWhistle: id)
            return WhistleDetail(
                whistle: whistle, suggestions: try database.suggestions(on: whistle), waveform: audio?.waveform ?? [],
                ending: FileEnding(stored: audio?.ending),
                folder: person.seesFolders ? try database.folder(of: id) : nil)
        }
    }

    /// The whistle's peak levels from start to end, 0 to 255.
    package func waveform(of whistle: Whistle) throws -> [UInt8] {
        try store.read { try $0.audio(ofWhistle: whistle.id)?.waveform ?? [] }
    }

    package func ownWhistles(sha256: [UInt8]) throws -> WhistleList {
        WhistleList(whistles: try store.read { try $0.whistle(sha256: sha256, by: person) }.map { [$0] } ?? [])
    }
}
