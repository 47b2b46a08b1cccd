/// Why some of a recording may be missing, as a warning for its owner.
enum Damage: Equatable, CustomStringConvertible {
    case cutShort
    case corrupt
    /// There is more sound than the header admits. All of it is read.
    case staleHeader
    case shortRead(decoded: Double, promised: Double)
    /// libsndfile gave up on a file whose structure is sound, and there is no ffmpeg to go on.
    case beyondLibsndfile

    var cause: String {
        switch self {
        case .cutShort: "the file is cut short"
        case .corrupt: "part of the file is damaged"
        case .staleHeader: "the file was not closed properly and holds more than its header says"
        case .shortRead(let decoded, let promised):
            "only \(decoded.secondsText) of \(promised.secondsText) could be read"
        case .beyondLibsndfile: "part of the file could not be read without ffmpeg"
        }
    }

    var description: String { "\(cause), so audio may be missing" }
}
