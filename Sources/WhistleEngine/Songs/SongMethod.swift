/// The ways in which songs are heard and indexed. docs/songs.md says how their constants were chosen.
package enum SongMethod {
    /// Rises when `SongListener` would give another map. Only the music itself can then bring a song up to date.
    package static let hearing: Int = 1
    /// Rises when `SongIndex` would give other bytes for the same map.
    package static let indexing: Int = 1
}
