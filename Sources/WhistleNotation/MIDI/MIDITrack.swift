/// What one track of a MIDI file says about melody. Times are in ticks.
struct MIDITrack {
    /// The notes on one channel.
    struct Part {
        var channel: Int
        /// In order of their start. One that is never released ends at infinity.
        var notes: [WrittenNote] = []
    }

    struct Tempo {
        var tick: Double
        var microsecondsPerQuarter: Double
    }

    var name: ArraySlice<UInt8>?
    /// The first `@T` text, where karaoke files keep their title.
    var karaokeTitle: ArraySlice<UInt8>?
    /// The pitched notes: those struck while their channel played drums or sound effects are left out.
    var parts: [Part] = []
    var tempos: [Tempo] = []
    /// When syllables are sung.
    var lyricTicks: [Double] = []
    /// Channels that a Roland GS message turns over to drums, for every track.
    var drumChannels: Set<Int> = []
    var noteCount: Int = 0
}
