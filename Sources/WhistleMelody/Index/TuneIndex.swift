/// Prepares written tunes for matching.
package enum TuneIndex {
    /// The bytes to store for a tune and hand to `MelodyLibrary`: all its lines, at about five bytes a note.
    package static func encode(_ score: Score) -> [UInt8] {
        IndexFormat.encode(score.lines.map { Line($0) })
    }
}
