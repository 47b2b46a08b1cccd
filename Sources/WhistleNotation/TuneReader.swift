import WhistleMelody
import WhistleSystem

/// What reading a file turns up.
package enum Finding: Sendable {
    case tune(Score)
    case problem(TuneProblem)
    case warning(TuneWarning)
}

/// Reads one format. To add a format, write a reader and list it in `TuneFile.readers`.
protocol TuneReader: Sendable {
    /// The charset that a file of this format names in its first lines.
    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset?

    /// Nil when the content is of another format. Throws when the file as a whole cannot be read.
    init?(_ file: TuneFile) throws(NotationError)

    /// Reads one more tune. Empty at the end of the file.
    mutating func next() -> [Finding]
}

extension TuneReader {
    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? { nil }
}
