import WhistleEngine
import WhistleModel
import WhistleNotation

extension Naming {
    /// A word of at least this many characters is a hash if it turns between small letters, capitals and digits at
    /// a third of them. "McCartney1970" turns less often.
    private static let shortestHash: Int = 10

    init(title: String) {
        let isNumbered: Bool =
            !title.contains(where: \.isWhitespace) && title.count > 4 && title.suffix(4).allSatisfy(\.isNumber)
        let key: String? = TuneTitle.couldNameSong(title) || TuneTitle.isCode(title) ? title.songKey : nil
        let isCode: Bool = Self.isHash(title) || TuneTitle.isCode(title)
        self.init(worth: isCode ? .nothing : key == nil || isNumbered ? .label : .name, song: key)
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
