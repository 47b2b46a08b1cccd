import WhistleModel

/// A bound on what is read. Its description is the refusal, and names the number.
package enum NotationLimit: Hashable, Sendable, CustomStringConvertible {
    case fileSize
    /// The notes of one tune in all its voices, with repeats unfolded.
    case notes
    case titleLength
    /// Seconds. The most notes that a tune may have last 14 hours at two a second.
    case duration
    /// The rests, repeat signs and tempo changes of one tune.
    case signs
    case voices
    /// The tunes of one file. Real ones take 300 bytes or more, so a real book reaches `fileSize` first.
    case tunes
    /// The notes and signs that all the tunes of one file unfold to. It depends on the file's size.
    case unfolding(Int)
    /// The files and folders in an archive and those inside it.
    case members
    /// Archives one inside another, an .mxl file among them.
    case nesting
    /// The bytes that come out of an archive. It depends on the archive's size.
    case unpacking(Int)

    /// Whether reaching it ends the reading of an archive, rather than of one member.
    var isOfWholeArchive: Bool {
        switch self {
        case .members, .nesting, .unpacking: true
        default: false
        }
    }

    /// The largest value that is accepted.
    package var maximum: Int {
        switch self {
        case .fileSize: 50 * 1024 * 1024
        case .notes: 100_000
        case .titleLength: Limits.titleLength
        case .duration: 24 * 60 * 60
        case .signs: 400_000
        case .voices: 100
        case .tunes, .members: 250_000
        case .nesting: 4
        case .unfolding(let maximum), .unpacking(let maximum): maximum
        }
    }

    package var description: String {
        switch self {
        case .fileSize: "the file is over the limit of 50 MB"
        case .notes: "the tune is over the limit of \(maximum.grouped) notes, with repeats unfolded"
        case .titleLength: "the title is over the limit of \(maximum.grouped) characters"
        case .duration: "the tune is over the limit of 24 hours"
        case .signs: "the tune is over the limit of \(maximum.grouped) rests, repeat signs and tempo changes"
        case .voices: "the tune is over the limit of \(maximum.grouped) voices"
        case .tunes: "the file is over the limit of \(maximum.grouped) tunes"
        case .unfolding: "repeats take the file over the limit of \(maximum.grouped) notes for its size"
        case .members: "the archive is over the limit of \(maximum.grouped) files"
        case .nesting: "archives are nested over the limit of \(maximum) deep"
        case .unpacking: "the archive unpacks to over the limit of \((maximum >> 20).grouped) MB for its size"
        }
    }
}
