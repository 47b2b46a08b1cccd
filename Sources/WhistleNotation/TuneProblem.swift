import WhistleSystem

/// A tune that was left out of its book.
package struct TuneProblem: Hashable, Sendable {
    /// The line at fault, counted from 1; the tune's first line where no single one is.
    package let line: Int?
    /// Names the tune and the cause.
    package let reason: String

    init(_ cause: NotationError, number: Int?, title: String?, line: Int? = nil, isLast: Bool = false) {
        let number: String = number.map { "tune \($0)" } ?? "tune"
        let title: String = title.map { " \"\($0.prefix(80))\"" } ?? ""
        let rest: String = isLast ? "; the tunes from here on are left out" : ""
        self.line = line
        reason = "\(number)\(title): \(cause)\(rest)"
    }
}

/// Something to tell about a file whose tunes were kept.
package enum TuneWarning: Hashable, Sendable, CustomStringConvertible {
    /// A title is misread. It comes before the first such tune.
    case misreadTitle
    /// An ABC tune has ended, and notes follow on this line.
    case notesAfterEmptyLine(Int)
    /// Some of a MIDI file is lost, for this reason.
    case lostTracks(NotationError)
    /// How many notes of a ringtone or a karaoke song make no sense, and the first of them.
    case unreadNotes(count: Int, first: String)

    package var description: String {
        switch self {
        case .misreadTitle: "a title is not in the charset that the file was read in"
        case .notesAfterEmptyLine(let line):
            "line \(line): an empty line ends a tune, so the notes after it are left out"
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

/// Why a file, or one tune of a book, cannot be read.
package enum NotationError: Error, Hashable, CustomStringConvertible {
    /// The file is in none of the formats.
    case notNotation
    case overLimit(NotationLimit)
    case noNotes
    case pitchOutOfRange
    /// libarchive or expat is missing, or refuses the file.
    case library(LibraryError)

    /// A MIDI file ends in the middle of its header or of a track.
    case truncatedMIDI
    /// A MIDI file holds something that the format does not allow, at this offset.
    case damagedMIDI(offset: Int)
    /// An arrangement holds no notes, or only drums.
    case noMelody

    case missingKey
    /// An ABC `K:` or `L:` field that means nothing, with the start of its value.
    case badField(Unicode.Scalar, String)
    /// A bracket or quotation mark that its line does not close.
    case unclosed(Unicode.Scalar)
    case zeroDivisor

    /// An UltraStar song lacks its tempo.
    case missingBPM
    case onlySpoken

    init(badField name: Unicode.Scalar, value: ArraySlice<UInt8>) {
        self = .badField(name, value.prefix(40).string.singleSpaced)
    }

    static func catching<Value>(_ body: () throws(LibraryError) -> Value) throws(NotationError) -> Value {
        do { return try body() } catch { throw .library(error) }
    }

    package var description: String {
        switch self {
        case .notNotation: "not a MIDI, ABC, MusicXML, UltraStar or RTTTL file"
        case .overLimit(let limit): limit.description
        case .noNotes: "the tune has no notes"
        case .pitchOutOfRange: "a note is too high or too low to play"
        case .library(let error): error.description
        case .truncatedMIDI: "the MIDI file is cut short"
        case .damagedMIDI(let offset): "the MIDI file is damaged at byte \(offset)"
        case .noMelody: "the file has no notes, or only drums"
        case .missingKey: "the header has no K: line to give the key"
        case .badField("K", let value): "K:\(value) is not a key"
        case .badField(let name, let value): "\(name):\(value) is not a note length"
        case .unclosed(let opener): "a \(opener) is not closed"
        case .zeroDivisor: "a note length is divided by zero"
        case .missingBPM: "the header has no #BPM line with a number above zero"
        case .onlySpoken: "the song has no notes, or only spoken ones"
        }
    }
}
