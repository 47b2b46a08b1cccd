/// A piece of a line of music that bears on what is heard. Lengths are multiples of the unit note length.
enum MusicSymbol {
    case note(WrittenPitch, length: Double)
    /// Never empty.
    case chord([ChordNote], length: Double)
    /// Not played, but their accidentals hold for the bar.
    case graceNotes([ChordNote])
    case rest(length: Double)
    case barsOfRest(Int)
    case tie
    /// The count of `>`, or of `<` when negative.
    case brokenRhythm(Int)
    /// `notes` in the time of `time`, for the next `span` notes.
    case tuplet(notes: Int, time: Int?, span: Int)
    case bar(BarLine)
    case ending(Passes)
    /// `&`: the rest of the bar is a second voice.
    case overlay
    case tempo(Tempo)
    case field(Unicode.Scalar, ArraySlice<UInt8>)
}

struct ChordNote {
    var pitch: WrittenPitch
    var isTied: Bool
}

struct BarLine {
    /// The colons before it: how many times more the section that it ends is played.
    var repeatsBefore: Int
    var startsRepeat: Bool
    var isDouble: Bool
}

/// The times through a repeat on which an ending is played.
struct Passes {
    /// Higher numbers are not endings but slips of the pen.
    static let highest: Int = 63

    private var bits: UInt64 = 0

    /// Reads `1`, `1,3` or `1-3,5`.
    init(from scanner: inout TextScanner) {
        while let first = scanner.takeNumber() {
            let last: Int = scanner.peek(1).isDigit && scanner.take("-") ? scanner.takeNumber() ?? first : first
            for pass in stride(from: first, through: min(last, Self.highest), by: 1) { bits |= 1 << pass }
            guard scanner.peek(1).isDigit, scanner.take(",") else { break }
        }
    }

    func contains(_ pass: Int) -> Bool { bits >> pass & 1 == 1 }
}
