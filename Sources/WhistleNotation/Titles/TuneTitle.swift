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

    /// Whether `title` is a hash or a number in a collection: "21521", "0400BRWN", "9f86d081884c7d65".
    package static func isCode(_ title: String) -> Bool {
        let text: [UInt8] = Array(title.utf8)
        let digits: Int = text.count(where: \.isDigit)
        // Four digits alone are a year, such as "1812".
        guard digits >= 4, text.count > 4, !text.contains(where: \.isBlank) else { return false }
        return 2 * digits >= text.count || title.allSatisfy { $0.isHexDigit || $0 == "-" }
    }

    /// Whether `title` is none of what sequencers and collections put in a title's place.
    package static func couldNameSong(_ title: String) -> Bool {
        ![isPlaceholder, isPartName, isRemark, isCode].contains { $0(title) }
    }

    /// Whether `title` is what a program writes when nobody gave one: "untitled", "Track 1", "New Song".
    static func isPlaceholder(_ title: String) -> Bool {
        let words: [String] = title.words
        guard !words.isEmpty else { return !title.contains { !$0.isPunctuation && !$0.isWhitespace } }
        return TitleWords.placeholders.contains(words.joined(separator: " "))
    }

    /// Whether `name` labels a part of an arrangement: "Piano", "Acoustic Guitar 2", "Tempo Track".
    static func isPartName(_ name: String) -> Bool {
        // The instrument is the music box, but neither word is one.
        var words: [String] = name.words
        if words.starts(with: ["music", "box"]) { words.replaceSubrange(..<2, with: ["musicbox"]) }
        return words.isEmpty ? name.count < 3 : consists(words, of: [TitleWords.parts], with: TitleWords.partQualifiers)
    }

    /// Whether `name` is a credit, a web address or a file's name, which sequencers put where the title belongs.
    static func isRemark(_ name: String) -> Bool {
        let text: String = name.lowercased()
        return TitleWords.remarkOpenings.contains(where: text.hasPrefix)
            || TitleWords.fileEndings.contains(where: text.hasSuffix)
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

    /// A title as one line of text.
    static func checked(_ utf8: ArraySlice<UInt8>, resolving: (String) -> String = { $0 }) throws(NotationError)
        -> String
    {
        guard utf8.count <= byteLimit else { throw .overLimit(.titleLength) }
        let title: String = resolving(utf8.string).singleSpaced
        let limit: Int = NotationLimit.titleLength.maximum
        guard title.utf8.count <= limit || title.count <= limit else { throw .overLimit(.titleLength) }
        return title
    }

    /// The title that a file's name gives. Downloads often have their ending twice, and an archive's names any length.
    static func fromFileName(_ stem: String) -> String {
        let ending: String = TitleWords.fileEndings.first(where: stem.lowercased().hasSuffix) ?? ""
        var title: Substring = stem.dropLast(ending.count).prefix(NotationLimit.titleLength.maximum)
        while title.last?.isWhitespace == true { title.removeLast() }
        return title.isEmpty ? "untitled" : String(title)
    }
}
