// The standard library normalises text but has no public name for it, nor has FoundationEssentials.
@_spi(_Unicode) import Swift

// Folded text is stored, so a change to these rules needs a migration that folds it again.
extension String {
    /// This text without case, in NFC.
    package var caseFolded: String {
        isPlainASCII ? lowercased() : String(scalars: _nfd.flatMap(\.caseFolded)).composed
    }

    /// This text as a search sees it: without case or accents, with plain quotes, and every kind of space a space.
    package var folded: String {
        if isPlainASCII { return lowercased() }
        return String(scalars: _nfd.filter { !$0.isAccent }.flatMap(\.caseFolded).flatMap(\.plain)).composed
    }

    /// This text folded, without spaces and punctuation.
    package var foldedLetters: String {
        String(scalars: folded.unicodeScalars.filter { $0 != " " && !Character($0).isPunctuation })
    }

    package init(scalars: some Sequence<Unicode.Scalar>) { self.init(String.UnicodeScalarView(scalars)) }

    private var composed: String { String(scalars: _nfc) }

    private var isPlainASCII: Bool { utf8.allSatisfy { (0x20..<0x7F).contains($0) } }
}

extension Unicode.Scalar {
    /// Combining classes of marks that spell a word instead of accenting it: kana voicing, the virama, and the vowel
    /// signs of Telugu, Thai, Lao and Tibetan.
    private static let spellingClasses: Set<UInt8> = [0, 8, 9, 84, 91, 103, 118, 129, 130, 132]

    /// Letters whose stroke or ligature Unicode does not decompose, and the punctuation that phones substitute.
    private static let plainForms: [Unicode.Scalar: String] = [
        "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th",
        "‘": "'", "’": "'", "ʼ": "'", "“": "\"", "”": "\"", "‐": "-", "‑": "-", "–": "-", "—": "-", "ـ": "",
    ]

    private static let fullWidthASCII: ClosedRange<UInt32> = 0xFF01...0xFF5E

    fileprivate var isAccent: Bool {
        properties.isDefaultIgnorableCodePoint
            || !Self.spellingClasses.contains(properties.canonicalCombiningClass.rawValue)
    }

    /// The way through upper case joins letters that lower case alone keeps apart: ß and ss, ς and σ.
    fileprivate var caseFolded: [Unicode.Scalar] {
        Array(properties.lowercaseMapping.uppercased().lowercased().unicodeScalars)
    }

    fileprivate var plain: [Unicode.Scalar] {
        if properties.isWhitespace || properties.generalCategory == .control { return [" "] }
        if Self.fullWidthASCII.contains(value) { return [Unicode.Scalar(UInt8(value - 0xFEE0))] }
        return Self.plainForms[self].map { Array($0.unicodeScalars) } ?? [self]
    }
}
