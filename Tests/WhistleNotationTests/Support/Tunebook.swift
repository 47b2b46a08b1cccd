import WhistleModel
import WhistleNotation
import WhistleSystem

/// All that a `TuneStream` finds in one file.
struct Tunebook: Sendable {
    /// The good tunes, in the file's order.
    private(set) var scores: [Score] = []
    /// The tunes that were left out, and why. Where every tune is bad, `scores` is empty and this is not.
    private(set) var problems: [TuneProblem] = []
    private(set) var warnings: [TuneWarning] = []

    init(_ findings: some Sequence<Finding>) {
        for finding in findings {
            switch finding {
            case .tune(let score): scores.append(score)
            case .problem(let problem): problems.append(problem)
            case .warning(let warning): warnings.append(warning)
            }
        }
    }

    init(bytes: [UInt8], name: String, charset: Charset? = nil) throws(NotationError) {
        self.init(try TuneStream(bytes: bytes, name: name, charset: charset))
    }
}
