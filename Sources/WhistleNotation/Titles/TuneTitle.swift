/// Tells titles that name a song from those that do not.
package enum TuneTitle {
    /// Whether `title` says only what kind of tune it is, or that its name is unknown: "Reel", "Jig no. 3",
    /// "Waltz in G", "Gan Ainm", "Untitled". Two tunes that share such a title are not one song.
    package static func isGeneric(_ title: String) -> Bool {
        let words: [String] = title.words
        // A number alone is a catalogue's, unless it is a year such as "1812".
        guard !words.isEmpty else { return title.count(where: \.isNumber) != 4 }
        // "Song" is no kind of tune, so a number makes it a name, as in "Song 2".
        if words == ["song"] && title.contains(where: \.isNumber) { return false }
        return isPlaceholder(title) || consists(words, of: [TitleWords.kinds, TitleWords.nameless])
    }

    /// Whether `title` is what a program writes when nobody gave one: "untitled", "Track 1", "New Song".
    static func isPlaceholder(_ title: String) -> Bool {
        let words: [String] = title.words
        guard !words.isEmpty else { return !title.contains { !$0.isPunctuation && !$0.isWhitespace } }
        return TitleWords.placeholders.contains(words.joined(separator: " "))
    }

    /// Whether `name` labels a part of an arrangement: "Piano", "Acoustic Guitar 2", "Tempo Track".
    static func isPartName(_ name: String) -> Bool {
        let words: [String] = name.words
        return words.isEmpty ? name.count < 3 : consists(words, of: [TitleWords.parts], with: TitleWords.partQualifiers)
    }

    /// Whether `name` is a credit, a web address or a file's name, which sequencers put where the title belongs.
    static func isRemark(_ name: String) -> Bool {
        let text: String = name.lowercased()
        return ["copyright", "©", "(c)", "sequenced by", "arranged by", "http", "www."].contains(where: text.hasPrefix)
            || [".mid", ".midi", ".kar"].contains(where: text.hasSuffix)
    }

    /// Whether `words` has one from `vocabularies`, and otherwise only qualifiers.
    private static func consists(
        _ words: [String], of vocabularies: [Set<String>], with qualifiers: Set<String> = TitleWords.kindQualifiers
    ) -> Bool {
        let rest: [String] = words.filter { word in !vocabularies.contains { $0.contains(word) } }
        return rest.count < words.count && rest.allSatisfy(qualifiers.contains)
    }
}

extension TuneTitle {
    /// Titles of more bytes are refused unread. No real character takes 32, even with accents or as an escape.
    static let byteLimit: Int = 32 * NotationLimit.titleLength.maximum

    static func isTooLong(_ title: String) -> Bool {
        title.utf8.count > NotationLimit.titleLength.maximum && title.count > NotationLimit.titleLength.maximum
    }
}
