import WhistleModel

/// Bytes that a version of the melody method computed, and that a later version can compute again.
package struct Analysis: Sendable {
    package let method: Int
    /// Nil when the method heard no melody.
    package let data: [UInt8]?

    package init(method: Int, data: [UInt8]?) {
        self.method = method
        self.data = data
    }
}

/// A whistle whose melody is missing or of another method.
package struct UnheardWhistle: Sendable {
    package let id: Whistle.ID
    package let audio: AudioID
}

extension Database {
    /// A few milliseconds of reading, even if each is as long as a stored melody can be.
    private static let melodiesPerSlice: Int = 128

    package func melody(of audio: AudioID, method: Int) throws -> Analysis? {
        try rows("SELECT data FROM melody WHERE audio_id = \(audio) AND method = \(method)") {
            Analysis(method: method, data: $0[0])
        }.first
    }

    /// Stores the melody, unless the audio has gone meanwhile.
    package func setMelody(_ melody: Analysis, of audio: AudioID) throws {
        try execute(
            """
            INSERT OR REPLACE INTO melody (audio_id, method, data)
            SELECT id, \(melody.method), \(melody.data) FROM audio WHERE id = \(audio) AND sha256 IS NOT NULL
            """)
    }

    /// Lends `body` the melody of each solved, or each unsolved, whistle that exists for `viewer`, newest first,
    /// and returns those that have none of this method.
    package func forEachMelody(
        solved: Bool, for viewer: PersonName, method: Int, limit: Int?,
        _ body: (Whistle.ID, UnsafeRawBufferPointer) -> Void
    ) throws -> [UnheardWhistle] {
        var outdated: [UnheardWhistle] = []
        var rest: Int = limit ?? .max
        var last: (created: Int64, id: Int64)? = (.max, .max)
        while rest > 0, let (created, id) = last.take() {
            try pause()
            try forEachRow(
                of: """
                    SELECT w.id, w.audio_id, m.method, m.data, w.created
                    FROM whistle w LEFT JOIN melody m ON m.audio_id = w.audio_id
                    WHERE \(SQL.isSolved(solved)) AND \(SQL.isVisible(to: viewer))
                        AND (w.created, w.id) < (\(created), \(id))
                    ORDER BY w.created DESC, w.id DESC LIMIT \(min(rest, Self.melodiesPerSlice))
                    """
            ) { row in
                rest -= 1
                last = (row[4], row[0])
                if row.integer(2) != method {
                    outdated.append(UnheardWhistle(id: row[0], audio: row[1]))
                } else if !row.isNull(3) {
                    body(row[0], row.bytes(3))
                }
            }
        }
        return outdated
    }

    /// Hands `body` the title and the comments of each solved whistle that exists for `viewer`.
    package func forEachSolvedText(for viewer: PersonName, _ body: (Whistle.ID, String) -> Void) throws {
        try forEachRow(
            of: """
                SELECT w.id, w.solution_title || ' ' || w.comments FROM whistle w
                WHERE \(SQL.isSolved(true)) AND \(SQL.isVisible(to: viewer))
                """
        ) { body($0[0], $0[1]) }
    }

    /// Hands `body` every melody of this method, whoever may hear it.
    package func forEachStoredMelody(method: Int, _ body: (AudioID, [UInt8]) -> Void) throws {
        try forEachRow(of: "SELECT audio_id, data FROM melody WHERE method = \(method) AND data IS NOT NULL") {
            body($0[0], $0[1])
        }
    }

    /// The audio that `viewer` can hear and whose melody is missing or of another method.
    package func audioWithoutMelody(for viewer: PersonName, method: Int) throws -> [AudioID] {
        try values(
            """
            SELECT a.id FROM audio a
            WHERE NOT EXISTS (SELECT 1 FROM melody WHERE audio_id = a.id AND method = \(method))
                AND EXISTS (SELECT 1 FROM whistle w WHERE w.audio_id = a.id AND \(SQL.isVisible(to: viewer)))
            """)
    }
}
