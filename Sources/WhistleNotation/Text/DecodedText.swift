import WhistleSystem

/// Bytes of a file as text. No other place turns the one into the other.
struct DecodedText {
    let utf8: ArraySlice<UInt8>

    /// The longer marks come first, because UTF-32's starts with UTF-16's.
    private static let byteOrderMarks: [(mark: [UInt8], charset: Charset)] = [
        ([0xFF, 0xFE, 0, 0], .utf32), ([0, 0, 0xFE, 0xFF], .utf32), ([0xEF, 0xBB, 0xBF], .utf8),
        ([0xFF, 0xFE], .utf16), ([0xFE, 0xFF], .utf16),
    ]

    /// Decodes by a byte-order mark, else in the charset that the file declares, else in the one that the person gave
    /// or UTF-8. What means nothing in that charset becomes U+FFFD.
    init(_ bytes: ArraySlice<UInt8>, declared: Charset? = nil, given: Charset?) {
        let marked: Charset? = Self.byteOrderMarks.first { bytes.starts(with: $0.mark) }?.charset
        utf8 = (marked ?? declared ?? given ?? .utf8).decode(bytes).utf8.withoutByteOrderMark
    }

    /// A file's name, which is UTF-8 on the disk whatever the file holds, unless it is from an old archive.
    init(name: FilePath, given: Charset?) {
        self.init(name.bytes[...], given: Charset.utf8.decode(name.bytes[...]).isValid ? nil : given)
    }
}

extension String {
    /// Whether some of the bytes that this was decoded from meant nothing in their charset.
    package var isMisread: Bool { unicodeScalars.contains("\u{FFFD}") }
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

    /// With spaces for the no-break ones of web pages, and for bytes that were not decoded, which may have been such.
    var withPlainSpaces: ArraySlice<UInt8> {
        guard contains(where: { $0 >= 0x80 }) else { return self }
        return replacing("\u{A0}".utf8, with: " ".utf8).replacing("\u{FFFD}".utf8, with: " ".utf8)
    }

    var withoutByteOrderMark: ArraySlice<UInt8> {
        first == 0xEF && starts(withText: "\u{FEFF}") ? dropFirst(3) : self
    }
}
