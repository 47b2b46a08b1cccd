extension TextScanner {
    /// Moves past `"Am"`, `!trill!` or `+trill+` if one comes next, and returns it.
    mutating func takeAnnotation() throws(NotationError) -> ArraySlice<UInt8>? {
        let start: ArraySlice<UInt8> = rest
        guard try skipQuotation() || skipDecoration() else { return nil }
        return start.dropLast(rest.count)
    }

    private mutating func skipQuotation() throws(NotationError) -> Bool {
        let isStraight: Bool = peek().scalar == "\""
        guard takeQuotationMark() else { return false }
        while !(isStraight ? take("\"") : takeQuotationMark()) {
            guard !isAtEnd else { throw .unclosed("\"") }
            advance(by: peek().scalar == "\\" && peek(2).isLetter ? 2 : 1)
        }
        return true
    }

    private mutating func skipDecoration() -> Bool {
        let delimiter: Unicode.Scalar = peek().scalar
        guard delimiter == "!" || delimiter == "+" else { return false }
        advance()
        // Older files break lines with a lone `!`, so what lies between two may be music.
        var ahead: TextScanner = self
        let name: ArraySlice<UInt8> = ahead.take { !"!+|".utf8.contains($0) }
        let isName: Bool = !name.contains(where: \.isBlank) || name.contains { ("h"..."t").contains($0.scalar) }
        if rest.starts(withText: "+!") { ahead.advance() }  // `!+!`, a pluck with the left hand
        if isName && ahead.take(delimiter) { self = ahead }
        return true
    }

    private mutating func takeQuotationMark() -> Bool { take("\"") || take(text: "“") || take(text: "”") }
}
