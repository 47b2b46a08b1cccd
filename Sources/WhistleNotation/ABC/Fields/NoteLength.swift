/// The fractions that ABC writes lengths with.
enum NoteLength {
    /// The value of an `L:` field, in whole notes.
    static func unit(from field: ArraySlice<UInt8>) throws(NotationError) -> Double {
        var scanner: TextScanner = TextScanner(field.prefix(Directive.longestField).filter { !$0.isBlank }[...])
        guard scanner.peek().isDigit, let length = try? scanner.takeLength(), length > 0 else {
            throw NotationError(badField: "L", value: field)
        }
        return length
    }
}

extension TextScanner {
    /// Reads a multiplier such as `3`, `3/2`, `/4` or `//`. It is 1 where none is written.
    mutating func takeLength() throws(NotationError) -> Double {
        var length: Double = Double(takeNumber() ?? 1)
        while take("/") {
            let divisor: Int = takeNumber() ?? 2
            guard divisor > 0 else { throw .zeroDivisor }
            length /= Double(divisor)
        }
        return length
    }
}
