/// A tune that was left out of its book.
package struct TuneProblem: Hashable, Sendable {
    /// The line at fault, counted from 1; the tune's first line where no single one is.
    package let line: Int?
    /// Names the tune and the cause.
    package let reason: String
}

extension TuneProblem {
    init(_ cause: NotationError, number: Int?, title: String?, line: Int? = nil, isLast: Bool = false) {
        let number: String = number.map { "tune \($0)" } ?? "tune"
        let title: String = title.map { " \"\($0.prefix(80))\"" } ?? ""
        let rest: String = isLast ? "; the tunes from here on are left out" : ""
        self.init(line: line, reason: "\(number)\(title): \(cause)\(rest)")
    }
}
