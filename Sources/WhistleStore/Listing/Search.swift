import WhistleCore
import WhistleModel

/// Users' text as it is stored for searching: folded, and padded so that each character starts a trigram.
struct SearchText: SQLBindable {
    let sqlValue: SQLValue

    init(_ texts: String?...) {
        sqlValue = .text(texts.compactMap { $0?.folded }.filter { !$0.isEmpty }.joined(separator: " ") + "  ")
    }
}

extension SQL {
    /// Whether the folded word occurs in the whistle `w` or in a suggestion on it. This alone decides a match.
    static func mentions(_ word: String) -> SQL {
        """
        (instr(w.search_text, \(word))
            OR EXISTS (SELECT 1 FROM suggestion s WHERE s.whistle_id = w.id AND instr(s.search_text, \(word))))
        """
    }
}

extension Database {
    /// A word with more hits than this is common, and a walk from the newest whistle fills a page sooner.
    private static let candidateLimit: Int = 10_000
    /// The same for a word of one or two characters, by the number of different trigrams that it starts.
    private static let trigramLimit: Int = 500

    /// To learn that a word is common can take 30 ms, so only the longest few are tried.
    private static let wordLimit: Int = 6

    private struct SearchIndex {
        let table: SQL
        let terms: SQL
        let whistleID: SQL
    }

    /// Whistles among which are all that match, found by the first rare word; nil when every word is common.
    func candidates(for search: SearchWords) throws -> [Whistle.ID]? {
        let whistles: SearchIndex = SearchIndex(
            table: "whistle_search", terms: "whistle_search_terms", whistleID: "rowid")
        let suggestions: SearchIndex = SearchIndex(
            table: "suggestion_search", terms: "suggestion_search_terms",
            whistleID: "(SELECT whistle_id FROM suggestion WHERE id = suggestion_search.rowid)")
        for word in search.words.sorted(by: { $0.utf8.count > $1.utf8.count }).prefix(Self.wordLimit) {
            try pause()
            if let direct = try hits(of: word, in: whistles), let suggested = try hits(of: word, in: suggestions) {
                return Array(Set(direct + suggested))
            }
        }
        return nil
    }

    private func hits(of word: String, in index: SearchIndex) throws -> [Whistle.ID]? {
        let scalars: [Unicode.Scalar] = Array(word.unicodeScalars)
        let expression: String
        if scalars.count >= 3 {
            // Every second trigram still holds each pair of neighbours, and takes half the look-ups.
            let ends: [Int] = Array(stride(from: 3, to: scalars.count, by: 2)) + [scalars.count]
            expression = ends.map { phrase(String(scalars: scalars[$0 - 3..<$0])) }.joined(separator: " AND ")
        } else {
            guard let trigrams = try trigrams(startingWith: word, in: index) else { return nil }
            if trigrams.isEmpty { return [] }
            expression = trigrams.map(phrase).joined(separator: " OR ")
        }
        let hits: [Whistle.ID] = try values(
            """
            SELECT \(index.whistleID) FROM \(index.table) WHERE \(index.table) MATCH \(expression)
            LIMIT \(Self.candidateLimit + 1)
            """)
        return hits.count > Self.candidateLimit ? nil : hits
    }

    private func trigrams(startingWith word: String, in index: SearchIndex) throws -> [String]? {
        struct Common: Error {}
        var trigrams: [String] = []
        var hits: Int = 0
        do {
            try forEachRow(
                of:
                    "SELECT term, doc FROM \(index.terms) WHERE term >= \(word) AND term <= \(word + "\u{10FFFF}\u{10FFFF}")"
            ) { row in
                trigrams.append(row[0])
                hits += row[1]
                if trigrams.count > Self.trigramLimit || hits > Self.candidateLimit { throw Common() }
            }
        } catch is Common {
            return nil
        }
        return trigrams
    }

    /// The trigram as an FTS5 string, in which nothing but a quote is special.
    private func phrase(_ trigram: String) -> String {
        "\"" + String(scalars: trigram.unicodeScalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] }) + "\""
    }
}
