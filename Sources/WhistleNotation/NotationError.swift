/// Why a file gives no tunes at all.
package enum NotationError: Error, Hashable, CustomStringConvertible {
    /// The file is neither MIDI nor ABC.
    case notNotation
    case overLimit(NotationLimit)
    /// A MIDI file ends in the middle of its header or of a track.
    case truncatedMIDI
    /// A MIDI file holds something that the format does not allow, at this offset.
    case damagedMIDI(offset: Int)
    /// A MIDI file holds no notes, or only drums.
    case noMelody

    package var description: String {
        switch self {
        case .notNotation: "not a MIDI or ABC file"
        case .overLimit(let limit): limit.description
        case .truncatedMIDI: "the MIDI file is cut short"
        case .damagedMIDI(let offset): "the MIDI file is damaged at byte \(offset)"
        case .noMelody: "the MIDI file has no notes, or only drums"
        }
    }
}
