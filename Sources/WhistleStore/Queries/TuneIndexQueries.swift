import WhistleModel

/// A run of tune ids whose outlines are packed together.
package struct TunePack: Hashable, Sendable {
    /// The schema's triggers have this number too.
    package static let size: Int64 = 1_024

    fileprivate let number: Int64
    /// It changes with the stored bytes; nil if there are none of the method that was asked for.
    package let stamp: Int64?
    package let byteCount: Int
}

extension Database {
    /// Stores the index, unless the tune has gone meanwhile.
    package func setIndex(_ index: Analysis, of tune: Tune.ID) throws {
        try execute(
            """
            INSERT OR REPLACE INTO tune_index (tune_id, method, data)
            SELECT id, \(index.method), \(index.data ?? []) FROM tune WHERE id = \(tune)
            """)
    }

    /// Lends `body` the index of each of `tunes` that has one of this method, in order and without a copy.
    package func forEachIndex(
        of tunes: [Tune.ID], method: Int, _ body: (Tune.ID, UnsafeRawBufferPointer) -> Void
    ) throws {
        try readingPagesOnce {
            try forEachRow(
                of: """
                    SELECT tune_id, data FROM \(SQL.each(tunes)) CROSS JOIN tune_index ON tune_id = value
                    WHERE method = \(method)
                    """
            ) { body(Tune.ID($0.integer(0)), $0.bytes(1)) }
        }
    }

    /// Hands `body` the title of each tune.
    package func forEachTuneTitle(_ body: (Tune.ID, String) -> Void) throws {
        try forEachRow(of: "SELECT id, title FROM tune") { body($0[0], $0[1]) }
    }

    package func tunesWithoutIndex(method: Int) throws -> [Tune.ID] {
        try values("SELECT id FROM tune WHERE id NOT IN (SELECT tune_id FROM tune_index WHERE method = \(method))")
    }

    /// Every pack that has tunes, whether or not it is stored. It reads one tune of each.
    package func tunePacks(method: Int) throws -> [TunePack] {
        try readingPagesOnce {
            try rows(
                """
                WITH RECURSIVE used (number) AS (
                    SELECT min(id) / \(TunePack.size) FROM tune
                    UNION ALL
                    SELECT (SELECT min(id) FROM tune WHERE id >= (number + 1) * \(TunePack.size)) / \(TunePack.size)
                    FROM used WHERE number IS NOT NULL
                )
                SELECT u.number, p.stamp, length(p.data)
                FROM used u LEFT JOIN tune_pack p ON p.number = u.number AND p.method = \(method)
                WHERE u.number IS NOT NULL
                """
            ) { TunePack(number: $0[0], stamp: $0[1], byteCount: $0[2]) }
        }
    }

    package func tunes(in pack: TunePack) throws -> [Tune.ID] {
        let first: Int64 = pack.number * TunePack.size
        return try values("SELECT id FROM tune WHERE id BETWEEN \(first) AND \(first + (TunePack.size - 1))")
    }

    /// What `read` makes of a pack's stored bytes, which it is lent; nil if they have gone or changed.
    package func contents<Value>(of pack: TunePack, as read: (UnsafeRawBufferPointer) -> Value?) throws -> Value? {
        try readingPagesOnce {
            try rows("SELECT data FROM tune_pack WHERE number = \(pack.number) AND stamp = \(pack.stamp)") {
                read($0.bytes(0))
            }.first ?? nil
        }
    }

    package func setContents(_ outlines: Analysis, of pack: TunePack) throws {
        try execute(
            """
            INSERT OR REPLACE INTO tune_pack (number, method, stamp, data)
            VALUES (\(pack.number), \(outlines.method), random(), \(outlines.data ?? []))
            """)
    }
}
