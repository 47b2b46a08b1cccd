/// Decodes a short text, such as a title, whose file does not say how it is encoded.
enum UnlabelledText {
    /// The likeliest reading of `bytes`. It is UTF-8 where that is valid, then `charset` where the file names one.
    static func decode(_ bytes: ArraySlice<UInt8>, charset: String? = nil) -> String {
        if let text = String(validating: bytes, as: UTF8.self) { return text }
        if let charset, let text = Iconv.decode(bytes, from: charset) { return text }
        if !looksWestern(bytes) {
            if looksCyrillic(bytes), let text = Iconv.decode(bytes, from: "CP1251") { return text }
            if let text = DoubleByteCharset.likeliestReading(of: bytes) { return text }
        }
        return western(bytes)
    }

    /// What Windows-1252 has where Latin-1 has control characters, from 0x80.
    private static let windowsExtras: [Unicode.Scalar] = Array("€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ".unicodeScalars)
    /// The characters below the accented letters that western titles use.
    private static let westernSigns: Set<Unicode.Scalar> = Set("„…ŠŒŽ‘’“”–—šœžŸ\u{A0}¡©ª«®°´·º»¿".unicodeScalars)

    private static func scalar(inWindows1252 byte: UInt8) -> Unicode.Scalar {
        (0x80..<0xA0).contains(byte) ? windowsExtras[Int(byte) - 0x80] : Unicode.Scalar(byte)
    }

    private static func western(_ bytes: ArraySlice<UInt8>) -> String {
        String(String.UnicodeScalarView(bytes.map(scalar(inWindows1252:))))
    }

    /// Western text is mostly ASCII letters, with accented ones alone or in pairs.
    private static func looksWestern(_ bytes: ArraySlice<UInt8>) -> Bool {
        bytes.count(where: \.isLetter) > bytes.count { $0 >= 0x80 }
            && bytes.split { $0 < 0x80 }.allSatisfy { $0.count <= 3 }
            && bytes.allSatisfy { $0 < 0x80 || $0 >= 0xC0 || westernSigns.contains(scalar(inWindows1252: $0)) }
    }

    /// Windows-1251 has capitals from 0xC0 and small letters from 0xE0; words have capitals only at their start.
    private static func looksCyrillic(_ bytes: ArraySlice<UInt8>) -> Bool {
        let words: [ArraySlice<UInt8>] = bytes.split { $0 < 0x80 && !$0.isLetter }.filter { $0.contains { $0 >= 0x80 } }
        let smallYo: UInt8 = 0xB8
        return words.contains { $0.count >= 3 }
            && words.allSatisfy { word in
                word.prefix(1).allSatisfy { $0 >= 0xC0 } && word.dropFirst().allSatisfy { $0 >= 0xE0 || $0 == smallYo }
            }
    }
}
