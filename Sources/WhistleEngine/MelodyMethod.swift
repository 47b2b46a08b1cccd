/// The ways in which melodies are heard and tunes are indexed. What an older one stored can be computed again.
package enum MelodyMethod {
    /// Rises with any change to the tracker or to `Melody.encoded`.
    package static let hearing: Int = 2
    /// Rises with any change to the bytes of `TuneIndex.encode` or of an `OutlinePack`.
    package static let indexing: Int = 2
}
