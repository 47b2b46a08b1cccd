import WhistleModel
import WhistleSignal
import WhistleSystem

/// Looks for remembered words in lyrics, titles and comments, letter by letter, so that a wrong or missing word only
/// costs its share and a script needs no spaces.
struct WordMatcher: Matcher {
    private static let mostProposals: Int = 16
    /// Fewer letters are in too many texts to say anything.
    private static let fewestLetters: Int = 2

    private let library: any Library
    private let hasSound: Bool
    private let sought: [UInt8]
    /// A number from 1 for each letter that is sought. Every other letter is 0.
    private var codes: [Unicode.Scalar: UInt8] = [:]
    /// For each item that holds something like the words, the letters that must change, and for each such number, the
    /// items that need no more.
    private var edits: [Item: Int] = [:]
    private var rivals: [Int] = []
    private var textCount: Int = 0
    private(set) var proposals: [Item] = []

    init?(for query: Query, in library: any Library) throws {
        let letters = Array(
            (query.words ?? "").folded.unicodeScalars.filter(Self.isLetter).prefix(EditDistance.longest))
        guard letters.count >= Self.fewestLetters else { return nil }
        self.library = library
        hasSound = query.melody != nil || query.played != nil
        codes = Dictionary(uniqueKeysWithValues: zip(letters.withoutRepeats, 1...))
        sought = letters.compactMap { [codes] in codes[$0] }
        let allowed = Int(Float(letters.count) * tuned.words.mostEdited)
        var found: [(item: Item, edits: Int)] = []
        var count: Int = 0
        try library.readTexts { item, folded in
            count += 1
            let edits: Int = distance(in: folded)
            if edits <= allowed, item != query.origin.map(Item.whistle) { found.append((item, edits)) }
        }
        found = found.sorted { $0.edits < $1.edits }.firstOfEach(\.item)
        textCount = count
        edits = Dictionary(uniqueKeysWithValues: found.map { ($0, $1) })
        rivals = (0...allowed).map { most in found.count { $0.edits <= most } }
        proposals = found.prefix(Self.mostProposals).map(\.item)
    }

    func evidence(on items: [Item]) throws -> [Evidence] {
        try items.compactMap { item -> Evidence? in
            guard let edits = edits[item] else { return nil }
            let closeness: Float = 1 - Float(edits) / Float(sought.count) / (tuned.words.mostEdited + 0.1)
            var evidence = Evidence(
                item: item, matcher: "words", kind: hasSound ? "words" : "wordsAlone", clue: .words, strength: closeness
            )
            let common = Float(rivals[edits])
            // Words that few texts hold say more, though a small library cannot show that they are rare.
            let rarity = Float.log(Float(max(textCount, tuned.words.fewestTexts)) / common)
            evidence.absolute = ["rarity": closeness * min(rarity, tuned.words.rarest)]
            evidence.isSufficient = false
            let lines: [Lyrics.Line] = try fittingLines(of: item, edits: edits)
            evidence.line = lines.first?.text
            evidence.times = lines.compactMap(\.time)
            evidence.at = evidence.times.first ?? 0
            return evidence
        }.sorted { $0.strength > $1.strength }
    }

    /// The lines that hold the words: each alone if it can, and else with the next.
    private func fittingLines(of item: Item, edits: Int) throws -> [Lyrics.Line] {
        let lines: [Lyrics.Line] = try library.words(of: item)
        for length in 1...3 {
            let fitting: [Lyrics.Line] = lines.indices.compactMap { first in
                let text: String = lines[first...].prefix(length).map(\.text).joined(separator: " ")
                return distance(in: text.folded) <= edits ? Lyrics.Line(text, time: lines[first].time) : nil
            }
            if !fitting.isEmpty { return fitting }
        }
        return []
    }

    private func distance(in folded: String) -> Int {
        EditDistance.least(
            toFind: sought[...], in: folded.unicodeScalars.compactMap { codes[$0] ?? (Self.isLetter($0) ? 0 : nil) })
    }

    private static func isLetter(_ scalar: Unicode.Scalar) -> Bool {
        guard !scalar.isASCII else { return ("a"..."z").contains(scalar) || ("0"..."9").contains(scalar) }
        return scalar.properties.isAlphabetic
    }
}
