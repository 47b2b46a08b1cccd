/// Something to tell about a file whose tunes were kept.
package enum TuneWarning: Hashable, Sendable, CustomStringConvertible {
    /// A title may be wrong, and naming the file's charset would mend it.
    case assumedCharset

    package var description: String {
        switch self {
        case .assumedCharset: "the text is not UTF-8, so it was read as Windows-1252"
        }
    }
}
