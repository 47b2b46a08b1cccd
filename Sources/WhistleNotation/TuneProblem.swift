/// A tune that was left out of its book.
package struct TuneProblem: Hashable, Sendable {
    /// The line at fault, counted from 1; the tune's first line where no single one is.
    package let line: Int?
    /// Names the tune and the cause.
    package let reason: String
}
