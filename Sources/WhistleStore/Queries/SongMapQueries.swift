import WhistleModel

extension Database {
    package func map(of id: Song.ID) throws -> [UInt8]? {
        try readingPagesOnce { try value("SELECT data FROM song_map WHERE song_id = \(id)") }
    }

    /// Those that are of this method.
    package func indexes(of id: Song.ID, method: Int) throws -> [SongGrain: [UInt8]] {
        try SongGrain.allCases.reduce(into: [:]) {
            $0[$1] = try value("SELECT data FROM \($1.table) WHERE song_id = \(id) AND method = \(method)")
        }
    }

    /// Lends `body` the index of each song, in order and without a copy; nil for one that has none of this method.
    package func forEachIndex(
        of songs: ArraySlice<Song.ID>, grain: SongGrain, method: Int, _ body: (Song.ID, UnsafeRawBufferPointer?) -> Void
    ) throws {
        try readingPagesOnce {
            try forEachRow(
                of: """
                    SELECT value, data FROM \(SQL.each(songs))
                    LEFT JOIN \(grain.table) ON song_id = value AND method = \(method)
                    """
            ) { body(Song.ID($0.integer(0)), $0.isNull(1) ? nil : $0.bytes(1)) }
        }
    }

    /// Lends `body` the fingerprint of each song that has one, in order and without a copy.
    package func forEachFingerprint(of songs: ArraySlice<Song.ID>, _ body: (Song.ID, UnsafeRawBufferPointer) -> Void)
        throws
    {
        try readingPagesOnce {
            try forEachRow(
                of: "SELECT value, data FROM \(SQL.each(songs)) CROSS JOIN song_fingerprint ON song_id = value"
            ) {
                body(Song.ID($0.integer(0)), $0.bytes(1))
            }
        }
    }

    /// The songs that were heard by another method.
    package func songCount(notOfMethod method: Int) throws -> Int {
        try value("SELECT count(*) FROM song WHERE method <> \(method)") ?? 0
    }

    /// Hands `body` the folded names of each song, and then the folded lyrics of each.
    package func forEachSongText(_ body: (Song.ID, String) -> Void) throws {
        try forEachRow(of: "SELECT id, search_text FROM song UNION ALL SELECT song_id, search_text FROM song_lyrics") {
            body($0[0], $0[1])
        }
    }

    /// Does nothing if the song is gone.
    package func setIndexes(_ indexes: [SongGrain: Analysis], of id: Song.ID) throws {
        for (grain, index) in indexes {
            try execute(
                """
                REPLACE INTO \(grain.table) (song_id, method, data)
                SELECT id, \(index.method), \(index.data) FROM song WHERE id = \(id)
                """)
        }
    }
}

extension SongGrain {
    fileprivate var table: SQL { self == .fine ? "song_index" : "song_coarse_index" }
}
