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

    /// When the note stops sounding.
    package var end: Double { start + duration }
}
