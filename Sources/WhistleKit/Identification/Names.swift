import WhistleEngine
import WhistleModel
import WhistleNotation

// What a title tells a person, and which titles are of one work.
extension Name {
    /// A word of at least this many characters is a hash if it turns between small letters, capitals and digits at
    /// a third of them. "McCartney1970" turns less often.
    private static let shortestHash: Int = 10

    /// Of a tune, or of a whistle's solution.
    init(title: String) {
        let isNumbered: Bool =
            !title.contains(where: \.isWhitespace) && title.count > 4 && title.suffix(4).allSatisfy(\.isNumber)
        let key: String? = TuneTitle.couldNameSong(title) || TuneTitle.isCode(title) ? Self.key(of: title) : nil
        let isCode: Bool = Self.isHash(title) || TuneTitle.isCode(title)
        let worth: Worth = isCode ? .nothing : key == nil || isNumbered ? .label : .name
        self.init(title: title, artist: nil, worth: worth, keys: key.map { [$0] } ?? [], version: nil)
    }

    init(_ song: Song) {
        // A whistle that was solved by a suggestion of a song has its full title.
        let titles: [String] = [Self.withoutEdition(song.title), song.title, song.fullTitle]
        let keys: [String] = Self.key(of: song.title) == nil ? [] : titles.withoutRepeats.compactMap(Self.key(of:))
        self.init(
            title: song.title, artist: song.artist, worth: keys.isEmpty ? .label : .name, keys: keys,
            version: song.fullTitle.foldedLetters)
    }

    /// Nil for a title such as "Reel" or "Track 1", which many works have.
    private static func key(of title: String) -> String? {
        let letters: String = title.foldedLetters
        return letters.isEmpty || TuneTitle.isGeneric(title) ? nil : letters
    }

    /// `Yesterday` for `Yesterday (Live)` and `Yesterday - Remastered 2009`.
    private static func withoutEdition(_ title: String) -> String {
        let ends: [String.Index] = [" (", " [", " - "].compactMap { title.firstRange(of: $0)?.lowerBound }
        return String(title[..<(ends.min() ?? title.endIndex)])
    }

    private static func isHash(_ title: String) -> Bool {
        guard title.count >= shortestHash, title.allSatisfy({ $0.isASCII && !$0.isWhitespace }) else { return false }
        if title.count >= 16, title.allSatisfy({ $0.isHexDigit || $0 == "-" }) { return true }
        let kinds: [Int] = title.map { $0.isNumber ? 0 : $0.isUppercase ? 1 : $0.isLowercase ? 2 : 3 }
        // A capital starts a word, so the turn from it to small letters is no sign of anything.
        let turns: Int = zip(kinds, kinds.dropFirst()).count { $0 != $1 && ($0, $1) != (1, 2) }
        return 3 * turns >= title.count && !hasWord(title)
    }

    /// Whether four small letters in a row could be spoken.
    private static func hasWord(_ title: String) -> Bool {
        title.split { !$0.isLowercase }.contains { $0.count >= 4 && $0.contains(where: "aeiou".contains) }
    }
}
