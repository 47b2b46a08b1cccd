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
    case signpost(Signpost)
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
