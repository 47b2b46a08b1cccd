/// Something to tell about a file whose tunes were kept.
package enum TuneWarning: Hashable, Sendable, CustomStringConvertible {
    /// A title may be wrong, and naming the file's charset would mend it. It comes before the first such tune.
    case assumedCharset
    /// Some of a MIDI file is lost, for this reason.
    case lostTracks(NotationError)
    /// How many notes of a ringtone or a karaoke song make no sense, and the first of them.
    case unreadNotes(count: Int, first: String)

    package var description: String {
        switch self {
        case .assumedCharset: "the text is not UTF-8, so it was read as Windows-1252"
        case .lostTracks(let cause): "\(cause); what could be read is kept"
        case .unreadNotes(1, let first): "\"\(first)\" is not a note, and is left out"
        case .unreadNotes(let count, let first): "\"\(first)\" and \(count - 1) more are not notes, and are left out"
        }
    }
}

/// Counts what a reader had to leave out of one tune.
struct UnreadNotes {
    private(set) var count: Int = 0
    private var first: String?

    var warning: [Finding] { first.map { [.warning(.unreadNotes(count: count, first: $0))] } ?? [] }

    mutating func add(_ text: ArraySlice<UInt8>) {
        count += 1
        first = first ?? text.prefix(40).string.singleSpaced
    }
}
