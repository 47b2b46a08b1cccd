extension String {
    /// The runs of letters, in lower case. Digits and punctuation only separate them.
    var words: [String] { lowercased().split { !$0.isLetterOfLowercasedText }.map(String.init) }

    /// The text on one line: control characters and runs of white space become one space, and none at the ends.
    var singleSpaced: String {
        unicodeScalars
            .split { $0.properties.isWhitespace || $0.properties.generalCategory == .control }
            .map { String($0) }
            .joined(separator: " ")
    }
}

extension Set<String> {
    /// Takes words in lower case, with spaces or line breaks between them.
    init(wordsOf list: String) {
        self.init(list.utf8.split { $0 <= 0x20 }.map { String(decoding: $0, as: UTF8.self) })
    }
}

extension Character {
    /// Unicode's tables are slow to ask, and ASCII needs none.
    fileprivate var isLetterOfLowercasedText: Bool { asciiValue.map { (0x61...0x7A).contains($0) } ?? isLetter }
}
