import WhistleCore
import WhistleModel

extension Database {
    package func map(of id: Song.ID) throws -> [UInt8]? { try value("SELECT data FROM song_map WHERE song_id = \(id)") }

    /// Nil unless it is of this method.
    package func index(of id: Song.ID, method: Int) throws -> [UInt8]? {
        try value("SELECT data FROM song_index WHERE song_id = \(id) AND method = \(method)")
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
