import WhistleSystem

/// Bytes of a file as text. No other place turns the one into the other.
struct DecodedText {
    let utf8: ArraySlice<UInt8>
    /// Whether it was taken for Windows-1252 for want of a charset that fits.
    let isAssumed: Bool

    /// The longer marks come first, because UTF-32's starts with UTF-16's.
    private static let byteOrderMarks: [(mark: [UInt8], charset: Charset)] = [
        ([0xFF, 0xFE, 0, 0], .utf32), ([0, 0, 0xFE, 0xFF], .utf32), ([0xEF, 0xBB, 0xBF], .utf8),
        ([0xFF, 0xFE], .utf16), ([0xFE, 0xFF], .utf16),
    ]

    /// Decodes by a byte-order mark, else in the charset that the file declares, else in the one that the person gave
    /// or UTF-8. Bytes that are valid in none of these are Windows-1252.
    init(_ bytes: ArraySlice<UInt8>, declared: Charset? = nil, given: Charset?) {
        let marked: Charset? = Self.byteOrderMarks.first { bytes.starts(with: $0.mark) }?.charset
        for case let charset? in [marked, declared, given ?? .utf8] {
            let (text, isValid): (ArraySlice<UInt8>, Bool) = charset.decode(bytes)
            guard isValid || charset == marked else { continue }
            utf8 = text.withoutByteOrderMark
            isAssumed = false
            return
        }
        utf8 = Charset.windows1252.decode(bytes).utf8
        isAssumed = true
    }
}

extension Charset {
    /// The charset whose name comes next in a file's declaration; nil when it is unknown or cannot be right.
    init?(declaredIn bytes: ArraySlice<UInt8>) {
        let word: ArraySlice<UInt8> = bytes.prefix(60).drop { !$0.isLetter }.prefix {
            $0.isLetter || $0.isDigit || $0.scalar == "-" || $0.scalar == "_"
        }
        let name: String = word.string.uppercased()
        // A declaration that reads as ASCII is not in wide characters.
        guard !name.hasPrefix("UTF-16"), !name.hasPrefix("UTF-32") else { return nil }
        // Files that say Latin-1 use the quotation marks of Windows, where Latin-1 has only control characters.
        self.init(named: name == "ISO-8859-1" ? "WINDOWS-1252" : name)
    }
}

extension ArraySlice<UInt8> {
    /// Bytes that are UTF-8 already.
    var string: String { String(decoding: self, as: UTF8.self) }

    var withoutByteOrderMark: ArraySlice<UInt8> {
        first == 0xEF && starts(withText: "\u{FEFF}") ? dropFirst(3) : self
    }
}
