import WhistleModel

extension Database {
    package func map(of id: Song.ID) throws -> [UInt8]? {
        try readingPagesOnce { try value("SELECT data FROM song_map WHERE song_id = \(id)") }
    }

    /// Nil for each song that has none of this method.
    package func indexes(of ids: some Sequence<Song.ID>, method: Int) throws -> [[UInt8]?] {
        try readingPagesOnce {
            try ids.map { try value("SELECT data FROM song_index WHERE song_id = \($0) AND method = \(method)") }
        }
    }

    /// Does nothing if the song is gone.
    package func setIndex(_ index: Analysis, of id: Song.ID) throws {
        try execute(
            """
            REPLACE INTO song_index (song_id, method, data)
            SELECT id, \(index.method), \(index.data) FROM song WHERE id = \(id)
            """)
    }
}
