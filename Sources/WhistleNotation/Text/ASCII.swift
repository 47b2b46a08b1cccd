extension UInt8 {
    /// The byte as a character, for comparing with literals.
    var scalar: Unicode.Scalar { Unicode.Scalar(self) }
    var isDigit: Bool { self >= 0x30 && self <= 0x39 }
    var isUppercase: Bool { self >= 0x41 && self <= 0x5A }
    var isLetter: Bool { (self & ~0x20).isUppercase }
    /// A space, or a control character such as a tab.
    var isBlank: Bool { self <= 0x20 }
    var isLineEnd: Bool { self == 0x0A || self == 0x0D }
}

extension ArraySlice<UInt8> {
    func starts(withText text: String) -> Bool { starts(with: text.utf8) }

    func firstIndex(ofText text: String) -> Int? {
        let first: UInt8? = text.utf8.first
        return indices.first { self[$0] == first && self[$0...].starts(withText: text) }
    }

    /// The bytes without blanks at either end.
    var trimmed: ArraySlice<UInt8> {
        var rest: ArraySlice<UInt8> = drop(while: \.isBlank)
        while rest.last?.isBlank == true { rest.removeLast() }
        return rest
    }
}
