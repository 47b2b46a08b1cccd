/// A written tune: every line of it that a person might whistle.
package struct Score: Hashable, Sendable {
    package var title: String
    /// The likeliest melody first. No line is empty, and the notes of a line are in order and never overlap.
    package var lines: [[Note]]

    package init(title: String, lines: [[Note]]) {
        self.title = title
        self.lines = lines
    }

    /// The likeliest melody.
    package var melody: [Note] { lines.first ?? [] }

    /// Seconds until the last note of any line ends.
    package var duration: Double { lines.compactMap { $0.last?.end }.max() ?? 0 }
}
