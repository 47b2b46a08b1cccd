import WhistleMelody
import WhistleSystem

/// All that a `TuneStream` finds in one file.
package struct Tunebook: Sendable {
    /// The good tunes, in the file's order.
    package private(set) var scores: [Score] = []
    /// The tunes that were left out, and why. Where every tune is bad, `scores` is empty and this is not.
    package private(set) var problems: [TuneProblem] = []
    package private(set) var warnings: [TuneWarning] = []

    package init(_ findings: some Sequence<Finding>) {
        for finding in findings {
            switch finding {
            case .tune(let score): scores.append(score)
            case .problem(let problem): problems.append(problem)
            case .warning(let warning): warnings.append(warning)
            }
        }
    }

    package init(bytes: [UInt8], name: String, charset: Charset? = nil) throws(NotationError) {
        self.init(try TuneStream(bytes: bytes, name: name, charset: charset))
    }
}
