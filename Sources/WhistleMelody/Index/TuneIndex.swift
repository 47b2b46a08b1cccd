/// Prepares written tunes for matching.
package enum TuneIndex {
    /// The bytes to store for a tune and hand to `MelodyLibrary`: all its lines, at about two bytes a note.
    package static func encode(_ score: Score) -> [UInt8] {
        IndexFormat.encode(score.lines.map { Line($0) })
    }

    /// Whether stored bytes have the form that `encode` gives: nothing is cut off, and nothing is left over.
    package static func isWhole(_ encoded: UnsafeRawBufferPointer) -> Bool {
        var reader: IndexReader = IndexReader(encoded)
        return IndexFormat.readLines(from: &reader) != nil && reader.isAtEnd
    }
}
