import WhistleCore
import WhistleMelody

/// The songs that a melody might be, best first.
package struct Identification: Sendable, Codable {
    package static let nothing: Identification = Identification(isConfident: false, matches: [])

    /// Whether the first match stands far enough above the rest to be trusted.
    package let isConfident: Bool
    package let matches: [Match]

    private enum CodingKeys: String, CodingKey {
        case isConfident = "confident"
        case matches
    }

    package init(isConfident: Bool, matches: [Match]) {
        self.isConfident = isConfident
        self.matches = matches
    }

    /// The first match, if it is trusted.
    package var answer: Match? { isConfident ? matches.first : nil }
}

/// An identification, with what was heard and what came of it.
package struct Identified: Sendable, Codable {
    package let identification: Identification
    package let curve: PitchCurve
    /// The suggestion that was made of a confident match, if one was asked for.
    package var suggestion: Suggestion?

    private enum CodingKeys: CodingKey { case suggestion }

    package init(identification: Identification, curve: PitchCurve) {
        self.identification = identification
        self.curve = curve
    }

    package init(from decoder: any Decoder) throws {
        identification = try Identification(from: decoder)
        curve = try PitchCurve(from: decoder)
        suggestion = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(
            Suggestion.self, forKey: .suggestion)
    }

    package func encode(to encoder: any Encoder) throws {
        try curve.encode(to: encoder)
        try identification.adding(["suggestion": suggestion]).encode(to: encoder)
    }
}

extension WhistleError {
    package static let noMelodyHeard: WhistleError = WhistleError(.noMelody, "no melody heard", remedy: .singLonger)

    package static let emptyLibrary: WhistleError = WhistleError(
        .emptyLibrary, "there are no songs, tunes or solved whistles to compare with", remedy: .fillLibrary)
}

/// What was heard in a recording.
package struct PitchCurve: Sendable, Codable {
    /// Enough to find the tune on an instrument, and few enough for a line.
    private static let namedNotes: Int = 12

    /// MIDI semitones at even steps of time, nil in rests. Empty if no melody was heard.
    package let pitches: [Float?]
    /// The names of its first notes, such as `F♯4`.
    package let firstNotes: [String]

    package init(_ melody: Melody?) {
        pitches = melody?.pitches ?? []
        firstNotes = melody?.notes.prefix(Self.namedNotes).map { Note.name(ofPitch: $0.pitch) } ?? []
    }
}
