/// The songs that a melody might be, best first.
package struct Identification: Sendable, JSONRepresentable {
    package static let defaultLimit: Int = 10
    package static let nothing: Identification = Identification(isConfident: false, matches: [])

    /// Whether the first match stands far enough above the rest to be trusted.
    package let isConfident: Bool
    package let matches: [Match]

    /// The first match, if it is trusted.
    package var answer: Match? { isConfident ? matches.first : nil }

    package var json: JSON { .object(["confident": isConfident, "matches": matches]) }
}

/// One song, by the written tune or the solved whistle that fits best.
package struct Match: Sendable, JSONRepresentable {
    package let title: String
    /// From 0 to 1. It compares only within one identification.
    package let score: Double
    package let tuneID: Tune.ID?
    package let whistleID: Whistle.ID?
    /// Seconds into the tune or whistle at which the match begins.
    package let at: Double

    package var json: JSON {
        .object([
            "title": title, "score": score.rounded(places: 3), "tuneId": tuneID, "whistleId": whistleID,
            "at": at.rounded(places: 2),
        ])
    }
}

extension WhistleError {
    package static let noMelodyHeard: WhistleError = WhistleError(
        .noMelody, "no melody heard",
        remedy: "Whistle or hum for five seconds or more, or choose a later part with --at.")

    static let emptyLibrary: WhistleError = WhistleError(
        .emptyLibrary, "there are no tunes or solved whistles to compare with",
        remedy: "Fill it with `whistle tunes add --starter`, or with MIDI and ABC files.")
}
