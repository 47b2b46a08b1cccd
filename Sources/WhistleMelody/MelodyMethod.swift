/// The way melodies are tracked and indexed.
package enum MelodyMethod {
    /// Rises whenever the tracker or an encoding changes, so that stored melodies and tune indexes can be redone.
    package static let version: Int = 1
}
