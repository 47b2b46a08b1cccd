/// One note of a written melody.
package struct Note: Hashable, Sendable {
    /// The MIDI note number, 0 to 127; 60 is middle C.
    package var pitch: Int
    /// Seconds from the start of the tune.
    package var start: Double
    /// Seconds.
    package var duration: Double

    package init(pitch: Int, start: Double, duration: Double) {
        self.pitch = pitch
        self.start = start
        self.duration = duration
    }

    package var end: Double { start + duration }
}

/// A written tune: every line of it that a person might whistle.
package struct Score: Hashable, Sendable {
    package var title: String
    /// The likeliest melody first. No line is empty, and the notes of a line are in order and never overlap.
    package var lines: [[Note]]
    package var lyrics: Lyrics?

    package init(title: String, lines: [[Note]]) {
        self.title = title
        self.lines = lines
    }

    package var melody: [Note] { lines.first ?? [] }

    /// Seconds until the last note of any line ends.
    package var duration: Double { lines.compactMap { $0.last?.end }.max() ?? 0 }
}
