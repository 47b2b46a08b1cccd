import WhistleModel

/// A piece of the lyrics, and when it is sung. Its text holds the spaces and line breaks around it.
struct Syllable {
    /// In bytes. A repeat sings a syllable many times over, so the rest of a longer one is passed over.
    static let longest: Int = 200
    /// The rows of words under one line of music. Long ballads have a dozen.
    static let mostVerses: Int = 20

    var text: String
    /// In the file's own unit of time.
    var position: Double
}

extension [Syllable] {
    /// Where a file marks no lines, one ends at punctuation once it is this long, and at any word at thrice that.
    private static let phraseLength: Int = 24

    /// The lines, each with the time of its first syllable.
    func lines(seconds: (Double) -> Double) -> [Lyrics.Line] {
        let marksLines: Bool = contains { $0.text.contains(where: \.isNewline) }
        var lines: [Lyrics.Line] = []
        var text: String = ""
        var start: Double?
        func endLine() {
            if let start { lines.append(Lyrics.Line(text.singleSpaced, time: Swift.max(0, seconds(start)))) }
            text = ""
            start = nil
        }
        for syllable in self {
            let pieces: [Substring] = syllable.text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            for (index, piece) in pieces.enumerated() {
                if index > 0 { endLine() }
                if !piece.allSatisfy(\.isWhitespace) { start = start ?? syllable.position }
                text += piece
            }
            guard !marksLines, text.utf8.count >= Self.phraseLength, let last = syllable.text.trimmed.last else {
                continue
            }
            let endsWord: Bool = text.last == " " || last.isWrittenWithoutSpaces
            let isLong: Bool = text.utf8.count >= 3 * Self.phraseLength
            if endsWord, isLong || last.isPunctuation { endLine() }
        }
        endLine()
        return lines
    }
}

extension String {
    /// This last syllable of a word, with the space that follows in its script.
    var endingWord: String { last?.isWrittenWithoutSpaces == false ? self + " " : self }
}

extension Character {
    /// Thai and Lao; and Chinese and Japanese, with their punctuation.
    fileprivate var isWrittenWithoutSpaces: Bool {
        unicodeScalars.contains { (0x0E00...0x0EFF).contains($0.value) || (0x3000...0x9FFF).contains($0.value) }
    }
}
