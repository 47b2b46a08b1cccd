/// What one track of a MIDI file says about melody. Times are in ticks.
struct MIDITrack {
    /// The notes on one channel.
    struct Part {
        var channel: Int
        /// In order of their start. One that is never released ends at infinity.
        var notes: [WrittenNote] = []
    }

    struct TempoChange {
        var tick: Double
        var microsecondsPerQuarter: Double
    }

    /// A bank or a program being selected.
    struct Choice {
        var tick: Double
        var value: Int
    }

    /// By channel, in order of time.
    typealias Choices = [Int: [Choice]]

    var name: ArraySlice<UInt8>?
    /// The first `@T` text, where karaoke files keep their title.
    var karaokeTitle: ArraySlice<UInt8>?
    var hasKaraokeTag: Bool = false
    /// When syllables are sung, and when other text comes.
    var lyricTicks: [Double] = []
    var textTicks: [Double] = []

    /// The notes of every channel but the tenth, which always plays drums.
    var parts: [Part] = []
    var noteCount: Int = 0
    var tempos: [TempoChange] = []

    var banks: Choices = [:]
    var programs: Choices = [:]
    /// Channels that a Roland GS message turns over to drums, for every track.
    var drumChannels: Set<Int> = []
    var hasGSReset: Bool = false
    var hasXGReset: Bool = false

    /// Why reading stopped early.
    var fault: NotationError?
    /// Whether nothing is lost, except perhaps the event that ends the track.
    var isWhole: Bool = true
}

extension MIDITrack.Part {
    /// A note that is never released lasts until the next one starts, and the last for a beat.
    func released(beat: Double) -> [WrittenNote] {
        var notes: [WrittenNote] = notes
        var nextStart: Double?
        for index in notes.indices.reversed() {
            if index + 1 < notes.count && notes[index + 1].start > notes[index].start {
                nextStart = notes[index + 1].start
            }
            if notes[index].end == .infinity { notes[index].end = nextStart ?? notes[index].start + beat }
        }
        return notes
    }
}
