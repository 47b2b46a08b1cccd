import WhistleSystem

extension Unicode.Scalar {
    /// Whether a terminal would act on this instead of drawing it: a control, a line break or a change of direction.
    package var isTerminalControl: Bool {
        switch value {
        case 0..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension String {
    /// This text on one line, with everything that a terminal would obey spelled out: `\n`, `\t`, `\x1b`, `\u202e`.
    package var visible: String { spelledOut(escapingBackslash: false) }

    /// Like `visible`, and with a backslash doubled, so that a script can get the text back exactly.
    package var escaped: String { spelledOut(escapingBackslash: true) }

    private func spelledOut(escapingBackslash: Bool) -> String {
        if utf8.allSatisfy({ (0x20..<0x7F).contains($0) && $0 != UInt8(ascii: "\\") }) { return self }
        var result: String = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "\n": result += "\\n"
            case "\t": result += "\\t"
            case "\r": result += "\\r"
            case "\\" where escapingBackslash: result += "\\\\"
            case _ where !scalar.isTerminalControl: result.unicodeScalars.append(scalar)
            case ...Unicode.Scalar(UInt8(0x7F)): result += "\\x" + [UInt8(scalar.value)].hex
            default: result += scalar.unicodeEscape
            }
        }
        return result
    }
}

extension Unicode.Scalar {
    /// `\u001b`, for a scalar below U+10000.
    var unicodeEscape: String { "\\u" + [UInt8(truncatingIfNeeded: value >> 8), UInt8(truncatingIfNeeded: value)].hex }
}
